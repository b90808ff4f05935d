//! ISS's items for the whole board.

use serde_json::json;

use super::items::{Reader, number};
use crate::variant::Error;
use crate::variant::error::refuse;
use crate::variant::layout::Layout;
use crate::variant::read::translation::{Done, areas};

impl Reader<'_> {
    /// Unless the text says otherwise, a region has as many cells as the longer side.
    fn region_size(&self) -> usize {
        let geometry = &self.puzzle.layout.geometry;
        self.region_size.unwrap_or(geometry.rows().max(geometry.columns()))
    }

    /// A usual board has its boxes already, or the regions of a jigsaw beside the text.
    pub(super) fn set_boxes(&mut self) {
        let geometry = self.puzzle.layout.geometry.clone();
        if !geometry.is_usual() {
            let boxes = Layout::boxes_for(&geometry, self.region_size());
            self.puzzle.layout = Layout::with_boxes(geometry, boxes);
        }
    }

    fn set_region_size(&mut self, count: &str) -> Done {
        let count = number(count, self.region_size() as i32, self.puzzle.layout.size)?;
        self.region_size = Some(count as usize);
        self.set_boxes();
        Ok(())
    }

    fn add_jigsaw(&mut self, labels: &str) -> Done {
        let (size, cells) = (self.region_size(), self.puzzle.start.len());
        let mut areas = areas(labels.chars().take(cells).map(Some));
        // One label may stand for the cells that are in no region.
        let others = areas.extract_if(.., |area| area.len() != size).count();
        if others > 1 || labels.chars().count() != cells {
            refuse!("expected {} regions of {size} cells", cells / size);
        }
        self.puzzle.add_regions(&areas)
    }

    /// Extra regions, by a label for each cell. That has the cell's place, and the shape of a box of
    /// so many cells.
    fn add_by_boxes(
        &mut self,
        cells: usize,
        label: impl Fn([usize; 2], [usize; 2]) -> Option<[usize; 2]>,
    ) -> Done {
        let geometry = &self.puzzle.layout.geometry;
        let Some(boxes) = Layout::boxes_for(geometry, cells) else { refuse!("there are no boxes") };
        let areas = areas(geometry.places().map(|place| label(place, boxes)));
        self.puzzle.add_extra_regions(&areas)
    }

    /// The items that no group may hold.
    pub(super) fn add_to_board(&mut self, name: &str, words: &[&str]) -> Option<Done> {
        let region_size = self.region_size();
        let Self { puzzle, optional, .. } = self;
        let (Layout { size, geometry, .. }, is_optional) =
            (&puzzle.layout, |name| optional.contains(&name));
        let (size, sides) = (*size, geometry.grid_sides());
        let boxes = Layout::boxes_for(geometry, region_size);
        Some(match (name, words) {
            // The shape is known, and we search in our own order.
            ("Shape" | "SearchPriority", _) => Ok(()),
            ("RegionSameValues", []) if sides.contains(&size) => Ok(()),
            ("RegionSameValues", []) => {
                Err(Error::new("ninefold cannot enforce that on rows which lack some digits"))
            }
            ("RegionSize", [count]) => self.set_region_size(count),
            ("NoBoxes", []) => {
                if puzzle.layout.box_shape().is_some() {
                    puzzle.remove_boxes();
                }
                Ok(())
            }
            ("Jigsaw", [labels] | [_, labels]) => self.add_jigsaw(labels),
            ("Diagonal", ["1"]) => puzzle.set("diagonal+", true),
            ("Diagonal", ["-1"]) => puzzle.set("diagonal-", true),
            ("DisjointSets", []) if boxes.is_some() && boxes == puzzle.layout.box_shape() => {
                puzzle.set("disjointgroups", true)
            }
            ("DisjointSets", []) => self
                .add_by_boxes(region_size, |[row, column], [high, wide]| {
                    Some([row % high, column % wide])
                }),
            ("Windoku", []) => {
                self.add_by_boxes(self.region_size.unwrap_or(size), |place, boxes| {
                    let window = |axis: usize| {
                        let (at, pitch) = (place[axis], boxes[axis] + 1);
                        (!at.is_multiple_of(pitch) && (at / pitch + 1) * pitch < sides[axis])
                            .then_some(at / pitch)
                    };
                    Some([window(0)?, window(1)?])
                })
            }
            ("AntiConsecutive", []) => puzzle.add_nonconsecutive(),
            ("StrictKropki", []) if !is_optional("WhiteDot") && !is_optional("BlackDot") => {
                puzzle.set("nonconsecutive", true).and(puzzle.add("negative", json!("ratio")))
            }
            ("StrictXV", []) if !is_optional("X") && !is_optional("V") => {
                puzzle.add("negative", json!("xv"))
            }
            ("StrictKropki" | "StrictXV", []) => {
                Err(Error::new("a mark within `Or` leaves it open"))
            }
            _ => return None,
        })
    }
}
