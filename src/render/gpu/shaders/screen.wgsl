// Doorways, and the passes that cover the screen.

// One triangle over the whole screen.
fn covering(index: u32, depth: f32) -> vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, depth, 1.0);
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering(index, 0.0);
}

@vertex
fn cover_sky(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering(index, sky_depth());
}

@fragment
fn backdrop() -> @location(0) vec4f {
    return vec4f(globals.fog_color, 1.0);
}

struct Doorway {
    @builtin(position) position: vec4f,
    // A fragment's own `position.w` will not do: it is the reciprocal of this, except on Direct3D.
    @location(0) distance: f32,
}

// The near plane must not cut a doorway that the eye is passing through, so depth is left to the next stage.
@vertex
fn doorway(@location(0) corner: vec3f) -> Doorway {
    let position = project(corner - globals.eye);
    return Doorway(vec4f(position.xy, 0.0, position.w), position.w);
}

struct Depth {
    @builtin(frag_depth) depth: f32,
    @location(0) unused: vec4f,
}

// An entrance is drawn a little nearer than it is, so that one lying flat on the ground opens it.
@fragment
fn doorway_depth(in: Doorway, @builtin(front_facing) entrance: bool) -> Depth {
    let distance = select(in.distance, 0.999 * in.distance - 0.02, entrance);
    return Depth(globals.near / max(distance, globals.near), vec4f());
}

// Portal space: a twisting tunnel of blue light, fading in over the world.
@fragment
fn tunnel(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let time = globals.seconds;
    let at = (position.xy - 0.5 * globals.size) / globals.size.y;
    let sway = vec2f(sin(0.7 * time), cos(0.9 * time)) * 0.06 / (1.0 + 6.0 * length(at));
    let radius = max(length(at - sway), 0.001);
    let along = 0.5 / radius + 3.0 * time;
    let around = atan2(at.y - sway.y, at.x - sway.x) + 0.25 * along;
    let strands = sin(5.0 * around + 1.5 * sin(along)) * sin(3.0 * around - 0.8 * along) + 0.4 * sin(11.0 * around + along);
    let wall = mix(vec3f(0.06, 0.02, 0.25), vec3f(0.35, 0.55, 1.0), smoothstep(-0.6, 1.2, strands));
    let color = mix(vec3f(0.85, 0.9, 1.0), wall, smoothstep(0.0, 0.2, radius));
    return vec4f(color, 1.0) * globals.veil;
}

// The selection mark: a triangle in each corner of a box.
@fragment
fn mark(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let inset = min(position.xy - globals.mark.xy, globals.mark.zw - position.xy);
    let shorter = min(globals.mark.z - globals.mark.x, globals.mark.w - globals.mark.y);
    let size = min(0.016 * globals.size.y + 2.0, 0.4 * shorter);
    return vec4f(1.0, 0.82, 0.25, 1.0) * saturate(size - inset.x - inset.y);
}
