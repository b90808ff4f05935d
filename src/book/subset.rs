//! The glyphs of a font that a PDF uses, with the table that keeps their text searchable.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;

use super::BookError;
use super::font::Font;
use super::objects::Objects;

const IDENTITY: SystemInfo<'static> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Default)]
pub(super) struct Subset {
    glyphs: GlyphRemapper,
    /// The character of each glyph.
    characters: BTreeMap<u16, char>,
}

impl Subset {
    /// The text as glyphs of the subset, which grows to hold them.
    pub(super) fn encode(&mut self, font: &Font<'_>, text: &str) -> Vec<u8> {
        let glyph = |character: char| {
            let glyph = self.glyphs.remap(font.glyph(character).unwrap_or_default().0);
            self.characters.entry(glyph).or_insert(character);
            glyph.to_be_bytes()
        };
        text.chars().flat_map(glyph).collect()
    }

    /// `tag` is six capitals that tell this subset from the others.
    pub(super) fn embed(
        &self,
        font: &Font<'_>,
        objects: &mut Objects,
        tag: &str,
    ) -> Result<Ref, BookError> {
        let subset = subsetter::subset(font.data, 0, &self.glyphs)
            .map_err(|error| BookError::Font(format!("cannot embed the font: {error}")))?;
        let (face, names) = (&font.face, font.face.names().into_iter());
        let own_name = names.filter(|name| name.name_id == 6).find_map(|name| name.to_string());
        let name = format!("{tag}+{}", own_name.as_deref().unwrap_or("Font"));
        let (name, is_true_type) = (Name(name.as_bytes()), face.tables().glyf.is_some());

        let mut meanings = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.characters.iter().for_each(|(&glyph, &character)| meanings.pair(glyph, character));
        let meanings = objects.stream(&meanings.finish(), |_| ());
        let file = objects.stream(&subset, |keys| match is_true_type {
            true => _ = keys.pair(Name(b"Length1"), subset.len() as i32),
            false => _ = keys.pair(Name(b"Subtype"), Name(b"OpenType")),
        });
        let [id, descendant, descriptor] = [(); 3].map(|()| objects.reserve());

        let pdf = &mut objects.pdf;
        pdf.type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(meanings);
        let mut glyphs = pdf.cid_font(descendant);
        glyphs.subtype(if is_true_type { CidFontType::Type2 } else { CidFontType::Type0 });
        glyphs.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if is_true_type {
            glyphs.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let width = |glyph| font.thousandths(face.glyph_hor_advance(GlyphId(glyph)).unwrap_or(0));
        glyphs.widths().consecutive(0, self.glyphs.remapped_gids().map(width));
        glyphs.finish();

        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(|v| font.thousandths(v));
        let [ascent, descent] = [face.ascender(), face.descender()].map(|v| font.thousandths(v));
        let mut metrics = pdf.font_descriptor(descriptor);
        metrics.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(left, bottom, right, top));
        metrics.italic_angle(0.0).ascent(ascent).descent(descent).cap_height(ascent).stem_v(80.0);
        metrics.pair(Name(if is_true_type { b"FontFile2" } else { b"FontFile3" }), file);
        Ok(id)
    }
}
