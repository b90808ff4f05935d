# `make` builds ./solve, ./transform, ./generate and ./ninefold, and refreshes generated/.

CARGO ?= cargo
CARGO_TARGET_DIR ?= target
RELEASE := $(CARGO_TARGET_DIR)/release
PROGRAMS := solve transform generate ninefold

# Static linking saves much of a one-board run. It is asked of the programs alone, since it would
# break the shared library, and only where the C library allows it.
ifneq ($(filter /%,$(shell cc -print-file-name=libc.a 2>/dev/null)),)
LINK := -- -C target-feature=+crt-static -C relocation-model=static
endif

.PHONY: all lib web serve test bench clean

# Cargo knows what is stale, except in generated/: it reruns build.rs only for a new value of
# NINEFOLD_REGENERATE. So the value changes whenever generated/ is not what the last run left.
STAMP := $(RELEASE)/generated.stamp
CHECKSUM := cat generated/* 2>/dev/null | cksum

all:
	@mkdir -p $(RELEASE)
	@[ "$$($(CHECKSUM))" = "$$(tail -n 1 $(STAMP) 2>/dev/null)" ] || echo "$$(date +%s).$$$$" > $(STAMP)
	@set -e; export NINEFOLD_REGENERATE="$$(head -n 1 $(STAMP))"; \
	for program in $(PROGRAMS); do \
	    $(CARGO) rustc --release --locked --features assignment --bin $$program $(LINK); \
	    cmp -s $(RELEASE)/$$program $$program || { rm -f $$program; cp $(RELEASE)/$$program .; }; \
	done; \
	{ echo "$$NINEFOLD_REGENERATE"; $(CHECKSUM); } > $(STAMP)

# The C interface: a header, a static library and a shared one, in target/lib.
SHARED := $(if $(filter Darwin,$(shell uname)),dylib,so)

lib:
	$(CARGO) rustc --release --locked --no-default-features --features ffi --lib --crate-type staticlib,cdylib
	@mkdir -p $(CARGO_TARGET_DIR)/lib
	@cp src/bindings/c/ninefold.h $(RELEASE)/libninefold.a $(RELEASE)/libninefold.$(SHARED) $(CARGO_TARGET_DIR)/lib

# The npm package in target/npm, and the page in target/web. They need Node, and Rust's wasm32 target.
WEB := src/bindings/web
WASM := wasm32-unknown-unknown
# The package's module is built for speed. Inlining a little less makes it 6% smaller at no cost.
FLAGS_release := -C llvm-args=-inline-threshold=130 -C llvm-args=-inlinehint-threshold=260
BUILD_MODULE = RUSTFLAGS="-C target-feature=+simd128 $(FLAGS_$1)" $(CARGO) build --profile $1 --locked \
    --target $(WASM) --manifest-path $(WEB)/Cargo.toml --target-dir $(CARGO_TARGET_DIR)/wasm

web: $(WEB)/node_modules/.package-lock.json
	@[ -d "$$(rustc --print target-libdir --target $(WASM))" ] || rustup target add $(WASM)
	$(call BUILD_MODULE,release)
	$(call BUILD_MODULE,page) --features start
	node $(WEB)/build.js $(CARGO_TARGET_DIR)/wasm/$(WASM) $(CARGO_TARGET_DIR)

$(WEB)/node_modules/.package-lock.json: $(WEB)/package-lock.json
	npm ci --prefix $(WEB) --ignore-scripts --no-audit --no-fund

PORT ?= 8000

serve: web
	$(WEB)/node_modules/.bin/esbuild --servedir=$(CARGO_TARGET_DIR)/web --serve=127.0.0.1:$(PORT) --watch=forever

# The peer is built for this very processor; ninefold is built as everyone gets it.
BENCH := --release --locked --manifest-path ci/bench/Cargo.toml

bench: all
	RUSTFLAGS="-C target-cpu=native" $(CARGO) rustc $(BENCH) -p peer --target-dir ci/bench/target/native $(LINK)
	$(CARGO) run $(BENCH) -p bench --target-dir ci/bench/target -- $(ARGS)

test:
	$(CARGO) test

clean:
	$(CARGO) clean
	rm -f $(PROGRAMS)
