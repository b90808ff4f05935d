use ninefold::Grade::*;
#[test]
fn zz_points() {
    for k in ["killer", "jigsaw", "thermo", "arrow", "kropki", "greater-than"] {
        print!("| {k} |");
        for g in [Easy, Medium, Hard, Expert, Extreme] {
            let a = Vec::from_iter((0..21).map(|n| crate::common::generated(k, g, n)));
            let mut p = Vec::from_iter(a.iter().map(|o| o.assessment.points.unwrap()));
            p.sort();
            let mut c = Vec::from_iter(a.iter().map(|o| o.puzzle.givens().clue_count()));
            c.sort();
            print!(" {} ({}) |", p[10], c[10]);
        }
        println!();
    }
}
