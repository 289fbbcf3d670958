// What every shader is joined to. The layouts are those of `layout.rs`.

struct Lamp {
    position: vec3f,
    falloff: f32,
    color: vec3f,
    intensity: f32,
}

struct Globals {
    projection: mat4x4f,
    eye: vec3f,
    near: f32,
    sun: vec3f,
    fog_start: f32,
    sun_color: vec3f,
    fog_end: f32,
    fog_color: vec3f,
    veil: f32,
    ground_ambient: vec3f,
    seconds: f32,
    outdoor_ambient: vec3f,
    carried_lamp_count: u32,
    indoor_ambient: vec3f,
    anisotropy: f32,
    block: vec2f,
    size: vec2f,
    mark: vec4f,
    grain: u32,
    ripples: f32,
    carried_lamps: array<Lamp, 8>,
}

const BLOCK_SIZE = 192.0;

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var filtering: sampler;
@group(0) @binding(2) var<storage> lamps: array<Lamp>;
@group(0) @binding(3) var<storage> colors: array<u32>;
@group(1) @binding(0) var textures: texture_2d_array<f32>;

fn project(from_eye: vec3f) -> vec4f {
    return globals.projection * vec4f(from_eye, 1.0);
}

// Keeps filtering clear of the far edge of a texture that does not repeat. `footprint` is a pixel's size on it.
fn clamped(uv: vec2f, footprint: vec2f, size: vec2f) -> vec2f {
    let blur = max(footprint, vec2f(max(footprint.x, footprint.y) / globals.anisotropy));
    let margin = min(max(0.5 / size, blur), vec2f(0.5));
    return clamp(uv, margin, 1.0 - margin);
}

fn sunlight(normal: vec3f) -> vec3f {
    return max(dot(normal, globals.sun), 0.0) * globals.sun_color;
}

// The last of the fog turns the land transparent. The sky is drawn under it, so that far hills do not cut into clouds.
const FADE_START = 0.75;

fn solidity(fog: f32) -> f32 {
    return 1.0 - smoothstep(FADE_START, 1.0, fog);
}

// Nothing in front of this depth has begun to fade, even at the edge of a wide view.
fn sky_depth() -> f32 {
    return min(4.0 * globals.near / mix(globals.fog_start, globals.fog_end, FADE_START), 0.999);
}

fn fog_at(from_eye: vec3f) -> f32 {
    return saturate((length(from_eye) - globals.fog_start) / (globals.fog_end - globals.fog_start));
}
