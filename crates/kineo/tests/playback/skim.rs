use kineo::{Area, Cell, Direction, Error, Skim, Timing};
use proptest::prelude::*;

use crate::seeded;

fn rect(x1: i32, x2: i32, y1: i32, y2: i32) -> Area {
    Area::new(Cell::new(x1, y1), Cell::new(x2, y2))
}

fn coord(x: i32, y: i32) -> Area {
    Cell::new(x, y).into()
}

fn cells(include: &[Area], exclude: &[Area]) -> Vec<(i32, i32)> {
    let skim = Skim { include: include.into(), exclude: exclude.into(), ..Skim::default() };
    skim.cells(100).unwrap().iter().map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn nothing_included_gives_no_cells() {
    assert_eq!(cells(&[], &[coord(0, 0)]), []);
}

#[test]
fn a_rect_is_short_for_its_coords() {
    assert_eq!(cells(&[rect(2, 3, 4, 5)], &[]), [(2, 4), (3, 4), (2, 5), (3, 5)]);
    assert_eq!(
        cells(&[coord(0, 1), rect(2, 3, 1, 2)], &[]),
        [(0, 1), (2, 1), (3, 1), (2, 2), (3, 2)]
    );
}

#[test]
fn the_two_documented_areas() {
    assert_eq!(
        cells(&[rect(0, 3, 0, 2)], &[coord(0, 0), rect(1, 3, 2, 2)]),
        [(1, 0), (2, 0), (3, 0), (0, 1), (1, 1), (2, 1), (3, 1), (0, 2)]
    );
    assert_eq!(
        cells(&[rect(1, 3, 0, 1), coord(0, 2)], &[coord(2, 0), coord(3, 1)]),
        [(1, 0), (3, 0), (1, 1), (2, 1), (0, 2)]
    );
}

#[test]
fn the_eight_directions() {
    let orders = Direction::all().map(|direction| {
        let skim = Skim { include: vec![rect(0, 1, 0, 1)], direction, ..Skim::default() };
        let letter = |cell: &Cell| char::from(b"ABCD"[(cell.y * 2 + cell.x) as usize]);
        let name: String = direction.words().iter().map(|word| &word[..1]).collect();
        format!("{name} {}", skim.cells(4).unwrap().iter().map(letter).collect::<String>())
    });
    assert_eq!(
        orders.collect::<Vec<_>>().join(", "),
        "rff ABCD, rfb BADC, rbf CDAB, rbb DCBA, cff ACBD, cfb CADB, cbf BDAC, cbb DBCA"
    );
}

#[test]
fn a_direction_is_spelt_in_full_or_by_first_letters() {
    let direction = Direction::from_words(["c", "backward", "f"]).unwrap();
    assert_eq!(direction.words(), ["col", "backward", "forward"]);
    assert_eq!(Direction::from_words(["column", "f", "f"]), Err(0));
    assert_eq!(Direction::from_words(["r", "f", "B"]), Err(2));
}

#[test]
fn the_documented_timings() {
    let holds = |timing: Timing| -> Vec<u8> {
        let skim = Skim { include: vec![rect(1, 3, 1, 2)], timing, ..Skim::default() };
        skim.frames(6).unwrap().map(|(_, hold)| hold as u8).collect()
    };
    let dense = |list: &[u8], periodic| {
        holds(Timing::dense(list.iter().map(|&hold| hold.into()), periodic))
    };
    let third = |periodic| holds(Timing { holds: [(3, 5.0)].into(), periodic });
    assert_eq!(dense(&[1, 2, 3, 4, 5, 6], false), [1, 2, 3, 4, 5, 6]);
    assert_eq!(dense(&[1, 2, 3], false), [1, 2, 3, 1, 1, 1]);
    assert_eq!(dense(&[1, 2, 3], true), [1, 2, 3, 1, 2, 3]);
    assert_eq!(dense(&[4, 2], false), [4, 2, 1, 1, 1, 1]);
    assert_eq!(dense(&[4, 2], true), [4, 2, 4, 2, 4, 2]);
    assert_eq!(third(false), [1, 1, 5, 1, 1, 1]);
    assert_eq!(third(true), [1, 1, 5, 1, 1, 5]);
    assert_eq!(dense(&[], true), [1; 6]);
    assert_eq!(dense(&[3], true), [3; 6]);
}

#[test]
fn a_huge_rect_is_refused_unless_little_of_it_is_left() {
    let all = rect(i32::MIN, i32::MAX, i32::MIN, i32::MAX);
    let skim = Skim { include: vec![all], ..Skim::default() };
    assert_eq!(skim.cells(1000), Err(Error::TooManyCells { limit: 1000 }));
    let most = [
        rect(i32::MIN, i32::MAX, i32::MIN + 1, i32::MAX),
        rect(i32::MIN, i32::MAX - 1, i32::MIN, 0),
    ];
    assert_eq!(cells(&[all], &most), [(i32::MAX, i32::MIN)]);
}

fn areas() -> impl Strategy<Value = Vec<Area>> {
    let area = [-3..6, -3..6, -3..6, -3..6].prop_map(|[x1, x2, y1, y2]| rect(x1, x2, y1, y2));
    prop::collection::vec(area, 0..5)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_skim_is_a_sorted_difference_of_sets(include in areas(), exclude in areas(), order in 0..8_usize) {
        let direction = Direction::all().nth(order).unwrap();
        let within = |areas: &[Area], cell: Cell| areas.iter().any(|area| area.overlaps(cell.into()));
        let every = (-3..6).flat_map(|x| (-3..6).map(move |y| Cell::new(x, y)));
        let mut expected: Vec<_> = every.filter(|&cell| within(&include, cell) && !within(&exclude, cell)).collect();
        expected.sort_by_key(|cell| {
            let (group, step) = if direction.columns { (cell.x, cell.y) } else { (cell.y, cell.x) };
            (if direction.groups_backward { -group } else { group }, if direction.cells_backward { -step } else { step })
        });
        let skim = Skim { include, exclude, direction, ..Skim::default() };
        prop_assert_eq!(skim.cells(expected.len()), Ok(expected));
    }
}
