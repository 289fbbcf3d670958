//! Each shortcut against the slow way of getting its answer, on random shapes.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Quat, Vec2, Vec3, Vec3A};

use super::solid::Solid;
use super::*;
use crate::space::{EPSILON, Plane, Sphere};

/// At most `reach` from the origin along each axis.
fn point(random: &mut Rng, reach: f32) -> Vec3 {
    (Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0) * reach
}

/// Half of them are square to an axis, as most walls are.
fn plane(random: &mut Rng) -> Plane {
    let slanted = point(random, 1.0).normalize();
    let normal = if random.bool() { slanted } else { Vec3::AXES[random.usize(..3)] * slanted.x.signum() };
    Plane::through(point(random, 3.0), normal)
}

/// A convex outline about the origin, anticlockwise.
fn outline(random: &mut Rng) -> Vec<Vec2> {
    let count = random.usize(3..11);
    (0..count).map(|corner| Vec2::from_angle((corner as f32 + random.f32() * 0.4) * TAU / count as f32)).collect()
}

/// Appends a subtree, and returns the link to it.
fn grow(random: &mut Rng, nodes: &mut Vec<Node>, depth: u32) -> Option<u32> {
    let (index, bounds) = (nodes.len(), Sphere { center: point(random, 0.5), radius: 4.0 });
    nodes.push(Node { bounds, kind: NodeKind::Leaf { solid: random.bool(), polygons: [0][..].into() } });
    if depth > 0 && random.u8(..8) > 0 {
        let (front, back) = (grow(random, nodes, depth - 1), grow(random, nodes, depth - 1));
        nodes[index].kind = NodeKind::Split { plane: plane(random), front, back };
    }
    Some(index as u32)
}

#[test]
fn boxes_are_found_if_they_overlap_and_not_if_they_are_far() {
    let mut random = Rng::with_seed(1);
    let mut span = |reach| Span::about(point(&mut random, reach).into(), random.f32() * 2.0);
    let spans: Vec<_> = (0..Picked::MOST).map(|_| span(5.0)).collect();
    let boxes = Boxes::new(Span::about(Vec3A::ZERO, 7.0), spans.iter().copied());
    for asked in (0..2000).map(|_| span(12.0)) {
        for (index, span) in spans.iter().enumerate() {
            let gap = (span.low - asked.high).max(asked.low - span.high).max_element();
            let found = boxes.near(asked).any(|near| near == index);
            assert!(if found { gap <= 0.51 } else { gap > 0.0 }, "{span:?} and {asked:?}");
        }
    }
}

#[test]
fn a_ball_is_buried_if_the_walk_says_so() {
    let mut random = Rng::with_seed(1);
    for depth in (0..9).cycle().take(180) {
        let mut nodes = Vec::new();
        grow(&mut random, &mut nodes, depth);
        let solid = Solid::new(&nodes, Span::about(Vec3A::ZERO, 12.0));
        for _ in 0..500 {
            let ball = Ball { center: point(&mut random, 9.0).into(), radius: random.f32() * 6.0 };
            assert_eq!(solid.buries(&ball, &nodes), solid.walk(&ball, &nodes), "{ball:?} in {nodes:?}");
        }
    }
}

#[test]
fn a_tree_finds_each_polygon_that_a_ball_cuts() {
    let mut random = Rng::with_seed(1);
    for count in (1..=80).chain([1; 100]) {
        let mut warped = || {
            let (origin, turn) = (point(&mut random, 4.0), Quat::from_scaled_axis(point(&mut random, 3.0)));
            let corners = outline(&mut random).into_iter();
            Vec::from_iter(corners.map(|corner| origin + turn * corner.extend(random.f32() * 0.3)))
        };
        let outlines: Vec<_> = (0..count).map(|_| warped()).collect();
        let polygons: Vec<_> = outlines.iter().filter_map(|corners| Polygon::new(corners)).collect();
        let kind = NodeKind::Leaf { solid: false, polygons: (0..count).collect() };
        let bsp = Bsp::new(vec![Node { bounds: Sphere { center: Vec3::ZERO, radius: 99.0 }, kind }], &outlines);
        for _ in 0..200 {
            let center = (outlines[0][0] + point(&mut random, 0.5)).into();
            let ball = Ball { center, radius: random.f32().powi(2) };
            let cut = polygons.iter().filter(|polygon| polygon.touches(&ball)).count();
            assert_eq!(bsp.obstructs(&ball, true), cut > 0);
            let agrees = match bsp.cut(&ball, |_| true) {
                Cut::Nothing => cut == 0,
                Cut::One(_) => cut == 1,
                Cut::Several => cut > 1,
                Cut::Unknown => usize::from(count) > Picked::MOST,
            };
            assert!(agrees, "{ball:?} cuts {cut} of {outlines:?}");
        }
    }
}

#[test]
fn a_ball_touches_a_polygon_if_the_nearest_point_is_within_it() {
    let mut random = Rng::with_seed(1);
    for _ in 0..20_000 {
        let (corners, center, radius) = (outline(&mut random), point(&mut random, 1.5), random.f32() * 1.5);
        let edges = || corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| (b - a, center.truncate() - a));
        let to_edge =
            |(along, to): (Vec2, Vec2)| to.distance(along * (to.dot(along) / along.dot(along)).clamp(0.0, 1.0));
        let inside = edges().all(|(along, to)| along.perp_dot(to) >= 0.0);
        let gap = if inside { 0.0 } else { edges().map(to_edge).fold(f32::MAX, f32::min) }.hypot(center.z) - radius;
        let polygon = Polygon::new(&Vec::from_iter(corners.iter().map(|corner| corner.extend(0.0)))).unwrap();
        let touches = polygon.touches(&Ball { center: center.into(), radius });
        assert!(touches == (gap < 0.0) || gap.abs() < 2.0 * EPSILON, "{center} and {radius} by {corners:?}");
    }
}

#[test]
fn planes_are_measured_in_fours_as_they_are_singly() {
    let mut random = Rng::with_seed(1);
    for count in (0..20).cycle().take(4000) {
        let (list, at) = (Vec::from_iter((0..count).map(|_| plane(&mut random))), point(&mut random, 3.0));
        let faced: Vec<_> = (0..count).filter(|&index| list[index].distance(at) >= -3.0).collect();
        let planes: Planes = list.clone().into();
        assert!(planes.iter().eq(list));
        assert_eq!(planes.enclose(at.into(), 3.0), faced.len() == count);
        assert!(planes.faced(at.into(), 3.0).eq(faced));
    }
}

#[test]
fn near_fixtures_are_offered_in_order() {
    let (mut random, mut fixtures) = (Rng::with_seed(1), Fixtures::default());
    let mut round = || Round::Sphere(Sphere { center: point(&mut random, 4.0), radius: random.f32() * 2.0 });
    for _ in 0..100 {
        let (disc, mut offered) = (round().disc(), Vec::new());
        fixtures.find_near(&disc, |fixture| {
            offered.push(fixture.disc.center);
            None::<()>
        });
        let near = fixtures.iter().filter(|fixture| fixture.disc.overlaps(&disc));
        assert!(near.map(|fixture| fixture.disc.center).eq(offered));
        fixtures.push(Collider::Round(round()).into());
    }
}
