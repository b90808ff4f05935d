//! The objects of a PDF file. It holds no date and no random id, so equal books are equal files.

use pdf_writer::{Filter, Name, Pdf, Rect, Ref, TextStr};

pub(super) struct Document {
    pub(super) pdf: Pdf,
    next: Ref,
    contents: Vec<Ref>,
}

impl Document {
    pub(super) fn new() -> Self {
        Self { pdf: Pdf::new(), next: Ref::new(1), contents: Vec::new() }
    }

    pub(super) fn reserve(&mut self) -> Ref {
        self.next.bump()
    }

    pub(super) fn stream(&mut self, bytes: &[u8], subtype: Option<Name<'_>>) -> Ref {
        let (id, packed) = (self.reserve(), miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6));
        let mut stream = self.pdf.stream(id, &packed);
        stream.filter(Filter::FlateDecode);
        if let Some(subtype) = subtype {
            stream.pair(Name(b"Subtype"), subtype);
        }
        id
    }

    pub(super) fn add_page(&mut self, content: &[u8]) {
        let id = self.stream(content, None);
        self.contents.push(id);
    }

    pub(super) fn page_count(&self) -> usize {
        self.contents.len()
    }

    pub(super) fn finish(
        mut self,
        title: &str,
        [width, height]: [f32; 2],
        fonts: &[(Name<'_>, Ref)],
    ) -> Vec<u8> {
        let [catalog, tree, info] = [(); 3].map(|()| self.reserve());
        let pages: Vec<Ref> = (0..self.contents.len()).map(|_| self.reserve()).collect();
        for (&id, &content) in pages.iter().zip(&self.contents) {
            let mut page = self.pdf.page(id);
            page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content);
            page.resources().fonts().pairs(fonts.iter().copied());
        }
        self.pdf.pages(tree).count(pages.len() as i32).kids(pages);
        self.pdf.catalog(catalog).pages(tree);
        self.pdf.document_info(info).title(TextStr(title)).producer(TextStr("ninefold"));
        self.pdf.finish()
    }
}
