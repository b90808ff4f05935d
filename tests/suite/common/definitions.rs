//! Every rule of the variants as its plain definition, straight on f-puzzles' JSON. It shares no code
//! with the library.

use serde_json::Value;

/// A row and a column, from 1.
pub type Place = (i32, i32);

pub fn name((row, column): Place) -> String {
    format!("R{row}C{column}")
}

pub fn place(name: &Value) -> Place {
    let (row, column) = name.as_str().unwrap()[1..].split_once('C').unwrap();
    (row.parse().unwrap(), column.parse().unwrap())
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn places(names: &Value) -> Vec<Place> {
    list(names).iter().map(place).collect()
}

fn differ(digits: &[i32]) -> bool {
    (0..digits.len()).all(|index| !digits[..index].contains(&digits[index]))
}

fn often(digits: &[i32], digit: i32) -> i32 {
    digits.iter().filter(|&&own| own == digit).count() as i32
}

/// From 1.
fn nth(digits: &[i32], place: i32) -> Option<i32> {
    digits.get(usize::try_from(place - 1).ok()?).copied()
}

fn alike(mut sums: impl Iterator<Item = i32>) -> bool {
    sums.next().is_none_or(|first| sums.all(|sum| sum == first))
}

/// A board with `size` digits from `least`.
#[derive(Clone, Copy)]
pub struct Board {
    pub size: i32,
    pub rows: i32,
    pub columns: i32,
    pub least: i32,
}

impl Board {
    pub fn square(size: usize) -> Self {
        let size = size as i32;
        Self { size, rows: size, columns: size, least: 1 }
    }

    pub fn greatest(self) -> i32 {
        self.least + self.size - 1
    }

    pub fn values(self) -> Vec<usize> {
        (self.least as usize..=self.greatest() as usize).collect()
    }
}

/// A puzzle's document, with digits that are to be tested. They count from 1 on any board.
pub struct Filled<'a> {
    pub puzzle: &'a Value,
    pub board: Board,
    pub regions: &'a [Option<i32>],
    pub digits: &'a [u8],
}

impl Filled<'_> {
    fn index(&self, (row, column): Place) -> usize {
        ((row - 1) * self.board.columns + column - 1) as usize
    }

    pub fn has(&self, (row, column): Place) -> bool {
        (1..=self.board.rows).contains(&row) && (1..=self.board.columns).contains(&column)
    }

    pub fn at(&self, place: Place) -> i32 {
        i32::from(self.digits[self.index(place)]) - 1 + self.board.least
    }

    pub fn along(&self, places: &[Place]) -> Vec<i32> {
        places.iter().map(|&place| self.at(place)).collect()
    }

    pub fn all(&self) -> Vec<Place> {
        let Board { rows, columns, .. } = self.board;
        (1..=rows).flat_map(|row| (1..=columns).map(move |column| (row, column))).collect()
    }

    fn those(&self, test: impl Fn(Place) -> bool) -> Vec<Place> {
        self.all().into_iter().filter(|&place| test(place)).collect()
    }

    fn region(&self, place: Place) -> Option<i32> {
        self.regions[self.index(place)]
    }

    pub fn pairs(&self, steps: &[Place]) -> Vec<[Place; 2]> {
        let from = |(row, column): Place| {
            steps.iter().map(move |step| [(row, column), (row + step.0, column + step.1)])
        };
        self.all().into_iter().flat_map(from).filter(|pair| self.has(pair[1])).collect()
    }

    /// Whether the side neighbours that have none of these marks between them pass a test.
    fn unmarked(&self, keys: &[&str], test: impl Fn(i32, i32) -> bool) -> bool {
        let marks = Vec::from_iter(
            keys.iter().flat_map(|&key| list(&self.puzzle[key])).map(|mark| places(&mark["cells"])),
        );
        let is_marked = |a, b| marks.iter().any(|mark| mark.contains(&a) && mark.contains(&b));
        self.pairs(&[(0, 1), (1, 0)])
            .into_iter()
            .all(|[a, b]| test(self.at(a), self.at(b)) || is_marked(a, b))
    }

    /// The keys whose rules are broken.
    pub fn broken(&self) -> Vec<&str> {
        let keys = self.puzzle.as_object().unwrap().keys().map(String::as_str);
        keys.filter(|key| !self.obeys(key)).collect()
    }

    pub fn obeys(&self, key: &str) -> bool {
        let apart = |steps| self.pairs(steps).into_iter().all(|[a, b]| self.at(a) != self.at(b));
        let dots = ["difference", "ratio"];
        match key {
            "size" | "shape" | "grid" => true,
            "diagonal+" => differ(
                &self.along(&self.those(|(row, column)| row + column == self.board.rows + 1)),
            ),
            "diagonal-" => differ(&self.along(&self.those(|(row, column)| row == column))),
            "antiknight" => apart(&[(1, 2), (2, 1), (1, -2), (2, -1)]),
            "antiking" => apart(&[(1, 1), (1, -1)]),
            "disjointgroups" => {
                let regions = Vec::from_iter((0..self.board.size).map(|region| {
                    self.along(&self.those(|place| self.region(place) == Some(region)))
                }));
                (0..self.board.size as usize).all(|index| {
                    differ(&Vec::from_iter(
                        regions.iter().filter_map(|region| region.get(index).copied()),
                    ))
                })
            }
            "antitaxicab" => self.all().iter().all(|&a| {
                let is_as_far = |b: Place| (a.0 - b.0).abs() + (a.1 - b.1).abs() == self.at(a);
                self.at(a) == 0 || !self.along(&self.those(is_as_far)).contains(&self.at(a))
            }),
            "globalentropy" | "globalmod" => self.pairs(&[(1, 1)]).into_iter().all(|[a, b]| {
                let class = |digit| if key == "globalmod" { digit % 3 } else { self.third(digit) };
                let square = [a, b, (a.0, b.1), (b.0, a.1)].map(|own| class(self.at(own)));
                (0..3).all(|class| square.contains(&class))
            }),
            "dutchflatmates" => self.all().into_iter().all(|(row, column)| {
                let holds = |row, digit| self.has((row, column)) && self.at((row, column)) == digit;
                let (least, greatest) = (self.board.least, self.board.greatest());
                !holds(row, (least + greatest) / 2)
                    || holds(row - 1, least)
                    || holds(row + 1, greatest)
            }),
            "nonconsecutive" => self.unmarked(&dots, |a, b| (a - b).abs() != 1),
            "negative" => list(&self.puzzle[key]).iter().all(|name| match name.as_str() {
                Some("ratio") => {
                    let value = |dot: &Value| dot["value"].as_str()?.parse().ok();
                    let values =
                        list(&self.puzzle["ratio"]).iter().map(|dot| value(dot).unwrap_or(2));
                    let none = list(&self.puzzle["ratio"]).is_empty().then_some(2);
                    values.chain(none).all(|ratio: i32| {
                        self.unmarked(&dots, |a, b| a != ratio * b && b != ratio * a)
                    })
                }
                _ => self.unmarked(&["xv"], |a, b| a + b != 5 && a + b != 10),
            }),
            _ => list(&self.puzzle[key]).iter().all(|clue| self.obeys_clue(key, clue)),
        }
    }

    pub fn obeys_clue(&self, key: &str, clue: &Value) -> bool {
        let value: Option<i32> = clue["value"].as_str().and_then(|value| value.parse().ok());
        let cells = places(&clue["cells"]);
        let digits = self.along(&cells);
        let is = |number: i32| value.is_none_or(|value| value == number);
        let indexes = |house: &dyn Fn(Place, Place) -> bool| {
            cells.iter().all(|&cell| {
                let house = self.those(|other| house(cell, other));
                let own = house.iter().position(|&other| other == cell);
                own.is_none_or(|own| {
                    nth(&self.along(&house), self.at(cell)) == Some(own as i32 + 1)
                })
            })
        };
        match key {
            "extraregion" => differ(&digits),
            "killercage" => differ(&digits) && (is(digits.iter().sum()) || value == Some(0)),
            "littlekillersum" | "cellsum" => is(digits.iter().sum()) || value == Some(0),
            "odd" => self.at(place(&clue["cell"])) % 2 == 1,
            "even" => self.at(place(&clue["cell"])) % 2 == 0,
            "maximum" | "minimum" => {
                let cell = place(&clue["cell"]);
                let is_marked = |other| {
                    list(&self.puzzle[key]).iter().any(|mark| place(&mark["cell"]) == other)
                };
                let beside = self.those(|other| {
                    (other.0 - cell.0).abs() + (other.1 - cell.1).abs() == 1 && !is_marked(other)
                });
                beside
                    .into_iter()
                    .all(|other| (self.at(cell) > self.at(other)) == (key == "maximum"))
            }
            "difference" => (digits[0] - digits[1]).abs() == value.unwrap_or(1),
            "ratio" => {
                digits[0] == digits[1] * value.unwrap_or(2)
                    || digits[1] == digits[0] * value.unwrap_or(2)
            }
            "xv" => digits[0] + digits[1] == if clue["value"] == "X" { 10 } else { 5 },
            "quadruple" => list(&clue["values"]).iter().all(|value| {
                digits.iter().filter(|&&digit| *value == digit).count()
                    >= list(&clue["values"]).iter().filter(|&other| other == value).count()
            }),
            "clone" => digits == self.along(&places(&clue["cloneCells"])),
            "arrow" => list(&clue["lines"]).iter().all(|line| {
                let number = String::from_iter(digits.iter().map(i32::to_string));
                Ok(self.along(&places(line))[1..].iter().sum::<i32>()) == number.parse()
            }),
            "sandwichsum" | "xsum" | "skyscraper" | "numberedroom" | "hiddenskyscraper" => {
                value.is_none() || self.seen(key, place(&clue["cell"])) == value
            }
            "greaterthan" => digits[0] > digits[1],
            "lunchbox" => {
                let ends = [digits.iter().min(), digits.iter().max()];
                let inner = digits.split(|digit| ends.contains(&Some(digit))).nth(1).unwrap();
                value.is_none() || differ(&digits) && is(inner.iter().sum())
            }
            "rellikcage" => {
                let sum = |choice: usize| -> i32 {
                    (0..digits.len()).filter(|at| choice >> at & 1 == 1).map(|at| digits[at]).sum()
                };
                differ(&digits) && !(1..1 << digits.len()).map(sum).any(is)
            }
            "equalitycage" => {
                let is_half = |test: &dyn Fn(i32) -> bool| {
                    2 * digits.iter().filter(|&&digit| test(digit)).count() == digits.len()
                };
                differ(&digits)
                    && is_half(&|digit| digit % 2 == 0)
                    && is_half(&|digit| 2 * digit < self.board.least + self.board.greatest())
                    && is_half(&|digit| 2 * digit > self.board.least + self.board.greatest())
            }
            "countingcircles" => digits.iter().all(|&digit| often(&digits, digit) == digit),
            "samedigits" => {
                let others = self.along(&places(&clue["cloneCells"]));
                digits.iter().all(|&digit| often(&digits, digit) == often(&others, digit))
            }
            _ if super::general::KEYS.contains(&key) => self.obeys_general(key, clue),
            "columnindexer" => indexes(&|a, b| a.0 == b.0),
            "rowindexer" => indexes(&|a, b| a.1 == b.1),
            "boxindexer" => {
                indexes(&|a, b| self.region(a).is_some() && self.region(a) == self.region(b))
            }
            _ => list(&clue["lines"]).iter().all(|line| self.obeys_line(key, &places(line), value)),
        }
    }

    /// From 0 for a low digit to 2 for a high one.
    fn third(&self, digit: i32) -> i32 {
        let outer = (self.board.size + 1) / 3;
        i32::from(digit >= self.board.least + outer)
            + i32::from(digit > self.board.greatest() - outer)
    }

    /// What a clue outside the board must say, unless none can stand there.
    fn seen(&self, key: &str, (row, column): Place) -> Option<i32> {
        let mut line = self.along(&self.those(|other| other.0 == row || other.1 == column));
        if row > self.board.rows || column > self.board.columns {
            line.reverse();
        }
        let is_end = |digit: &i32| [self.board.least, self.board.greatest()].contains(digit);
        let is_seen = |&at: &usize| line[..at].iter().chain(&[0]).all(|&own| own < line[at]);
        match key {
            "sandwichsum" => match Vec::from_iter(line.split(is_end))[..] {
                [_, between, _] => Some(between.iter().sum()),
                _ => None,
            },
            "numberedroom" => nth(&line, line[0]),
            "hiddenskyscraper" => line.windows(2).find(|own| own[1] < own[0]).map(|own| own[1]),
            "xsum" => nth(&line, line[0]).map(|_| line[..line[0] as usize].iter().sum()),
            _ => Some((0..line.len()).filter(is_seen).count() as i32),
        }
    }

    fn obeys_line(&self, key: &str, line: &[Place], value: Option<i32>) -> bool {
        let drawn = self.along(line);
        let (first, last, inner) = (drawn[0], drawn[drawn.len() - 1], &drawn[1..drawn.len() - 1]);
        let is_loop = line[0] == line[line.len() - 1];
        let line = &line[..line.len() - usize::from(is_loop)];
        let (digits, count) = (self.along(line), line.len());
        let steps = || digits.windows(2).map(|pair| pair[1] - pair[0]);
        let round = if is_loop { digits.repeat(2) } else { digits.clone() };
        let turns = |class: &dyn Fn(i32) -> i32| {
            round
                .windows(count.min(3))
                .all(|some| differ(&Vec::from_iter(some.iter().map(|&digit| class(digit)))))
        };
        match key {
            "thermometer" => steps().all(|step| step > 0),
            "slowthermometer" => steps().all(|step| step >= 0),
            "palindrome" => drawn.iter().eq(drawn.iter().rev()),
            "whispers" => round.windows(2).all(|pair| {
                (pair[0] - pair[1]).abs() >= value.unwrap_or((self.board.size + 1) / 2)
            }),
            "renban" => {
                differ(&digits)
                    && digits.iter().all(|a| digits.iter().all(|b| a - b < count as i32))
            }
            "nabner" => (0..count)
                .all(|index| digits[..index].iter().all(|other| (other - digits[index]).abs() > 1)),
            "betweenline" => {
                inner.iter().all(|&digit| first.min(last) < digit && digit < first.max(last))
            }
            "doublearrow" => inner.iter().sum::<i32>() == first + if is_loop { 0 } else { last },
            "regionsumline" => {
                let stretches = line.chunk_by(|&a, &b| self.region(a) == self.region(b));
                let mut sums =
                    Vec::from_iter(stretches.map(|own| self.along(own).iter().sum::<i32>()));
                if is_loop && sums.len() > 1 && self.region(line[0]) == self.region(line[count - 1])
                {
                    let end = sums.pop().unwrap();
                    sums[0] += end;
                }
                alike(sums.into_iter())
            }
            "zipperline" => alike((0..drawn.len().div_ceil(2)).map(|index| {
                let is_alone = 2 * index + 1 == drawn.len() || (is_loop && index == 0);
                drawn[index] + if is_alone { 0 } else { drawn[drawn.len() - 1 - index] }
            })),
            "lockout" => {
                (first - last).abs() >= value.unwrap_or(self.board.size / 2)
                    && inner.iter().all(|&digit| digit < first.min(last) || digit > first.max(last))
            }
            "sumline" => (0..if is_loop { count } else { 1 }).any(|start| {
                let total = value.unwrap_or(10);
                let rest = |sum, digit: &i32| if sum + digit == total { 0 } else { sum + digit };
                round[start..start + count].iter().fold(0, rest) == 0
            }),
            "sequenceline" => alike(steps()),
            "slingshot" => nth(&drawn[2..], drawn[1]) == Some(first),
            "entropicline" => turns(&|digit| self.third(digit)),
            "modularline" => turns(&|digit| digit % 3),
            _ => panic!("no definition of {key}"),
        }
    }
}

/// The full 4×4 grids with these regions.
pub fn small_grids(regions: &[Option<i32>]) -> Vec<Vec<u8>> {
    let empty = Filled { puzzle: &Value::Null, board: Board::square(4), regions, digits: &[0; 16] };
    fillings(&empty, 288).unwrap()
}

/// Every way to fill the blanks so that no row, column or region has a repeat; or none, above `most`.
pub fn fillings(
    &Filled { board, regions, digits, .. }: &Filled<'_>,
    most: usize,
) -> Option<Vec<Vec<u8>>> {
    let (size, columns) = (board.size, board.columns as usize);
    let sees = |a: usize, b: usize| {
        a / columns == b / columns
            || a % columns == b % columns
            || (regions[a].is_some() && regions[a] == regions[b])
    };
    let peers = Vec::from_iter(
        (0..digits.len()).map(|a| Vec::from_iter((0..digits.len()).filter(|&b| sees(a, b)))),
    );
    let (mut open, mut full) = (vec![digits.to_vec()], Vec::new());
    for _ in 0..most * digits.len() {
        let Some(digits) = open.pop() else { return Some(full) };
        let Some(cell) = digits.iter().position(|&digit| digit == 0) else {
            full.push(digits);
            (full.len() <= most).then_some(())?;
            continue;
        };
        let taken = peers[cell].iter().fold(0, |taken, &peer| taken | 1_u32 << digits[peer]);
        for digit in (1..=size as u8).filter(|digit| taken >> digit & 1 == 0) {
            open.push([&digits[..cell], &[digit], &digits[cell + 1..]].concat());
        }
    }
    None
}
