use kineo::{Compass, Sector, Vec2};

#[test]
fn the_nearest_facing_is_shown() {
    let compass = Compass::nearest(&[0.0, 90.0, 180.0, 270.0]).unwrap();
    let picks = [0.0, 44.0, 46.0, 180.0, 314.0, 316.0]
        .map(|degrees| compass.pick(Vec2::from_bearing(degrees)));
    assert_eq!(picks, [0, 0, 1, 2, 3, 0]);
    assert_eq!(compass.pick(Vec2::ZERO), 2);
}

#[test]
fn an_edge_goes_to_the_sector_that_owns_it() {
    let east = Sector { bearing: 90.0, start: 0.0, owns_start: true };
    let west = Sector { bearing: 270.0, start: 180.0, owns_start: false };
    let compass = Compass::new(vec![east, west], 0).unwrap();
    let picks = [(0.0, -1.0), (0.0, 1.0), (-0.01, 1.0), (-0.01, -1.0)]
        .map(|(x, y)| compass.pick(Vec2::new(x, y)));
    assert_eq!(picks, [0, 0, 1, 1]);
}

#[test]
fn a_compass_needs_a_facing() {
    assert_eq!(Compass::nearest(&[]), None);
}
