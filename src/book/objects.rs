//! The numbered objects of a PDF file.

use pdf_writer::{Dict, Filter, Pdf, Ref};

pub(super) struct Objects {
    pub(super) pdf: Pdf,
    next: Ref,
}

impl Objects {
    pub(super) fn new() -> Self {
        Self { pdf: Pdf::new(), next: Ref::new(1) }
    }

    pub(super) fn reserve(&mut self) -> Ref {
        self.next.bump()
    }

    pub(super) fn stream(&mut self, bytes: &[u8], add_keys: impl FnOnce(&mut Dict<'_>)) -> Ref {
        let (id, packed) = (self.reserve(), miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6));
        add_keys(self.pdf.stream(id, &packed).filter(Filter::FlateDecode));
        id
    }
}
