// Terrain. Each instance is one square, drawn as two triangles.

const CELL_SIZE = 24.0;
const TAU = 6.2831853;

struct Square {
    @location(0) heights: vec4f,
    @location(1) normals: vec4u,
    // Column, row, whether the diagonal rises, and the number of coats.
    @location(2) place: vec4u,
    @location(3) lower_coats: vec3u,
    @location(4) upper_coats: vec3u,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // Alpha is the fog.
    @location(1) light: vec4f,
    // The number of coats, then the first three.
    @location(2) @interpolate(flat, either) lower: vec4u,
    @location(3) @interpolate(flat, either) upper: vec3u,
    @location(4) from_eye: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, square: Square) -> Fragment {
    // The corners of both triangles, one to a hex digit, starting at the right.
    let corner = (select(0x132310u, 0x320210u, square.place.z == 1u) >> (4u * index)) & 3u;
    let along = vec2f(f32(corner == 1u || corner == 2u), f32(corner >= 2u));
    let place = (vec2f(square.place.xy) + along) * CELL_SIZE - globals.block * BLOCK_SIZE;
    let from_eye = vec3f(place, square.heights[corner]) - globals.eye;
    let light = saturate(globals.ground_ambient + sunlight(unpack4x8snorm(square.normals[corner]).xyz));
    return Fragment(
        project(from_eye),
        vec2f(along.x, 1.0 - along.y),
        vec4f(light, fog_at(from_eye)),
        vec4u(square.place.w, square.lower_coats),
        square.upper_coats,
        from_eye,
    );
}

fn tiling(coat: u32) -> f32 {
    return f32(coat >> 25u);
}

fn wetness(coat: u32) -> f32 {
    return f32((coat >> 24u) & 1u);
}

fn paint(coat: u32, uv: vec2f, dx: vec2f, dy: vec2f) -> vec4f {
    let times = tiling(coat);
    return textureSampleGrad(textures, filtering, uv * times, coat & 0x7FFu, dx * times, dy * times);
}

// What painting the detail texture over a colour adds, less its mean, so that near ground matches far ground.
fn grain(color: vec3f, uv: vec2f, dx: vec2f, dy: vec2f) -> vec3f {
    let here = paint(globals.grain, uv, dx, dy);
    let mean = textureSampleLevel(textures, filtering, uv, globals.grain & 0x7FFu, 16.0);
    return mix(color, here.rgb, here.a) - mix(color, mean.rgb, mean.a);
}

// Each wave fits a landblock and an hour a whole number of times, since places and seconds wrap at those.
fn ripple(place: vec2f, per_block: vec2f, per_hour: f32, footprint: f32) -> vec2f {
    let phase = fract(dot(place, per_block) / BLOCK_SIZE) + fract(globals.seconds / 3600.0 * per_hour);
    let resolved = saturate(1.0 - 3.0 * footprint * length(per_block) / BLOCK_SIZE);
    return normalize(per_block) * cos(TAU * phase) * resolved;
}

// Water mirrors the sky at low angles, and glints. `footprint` is a pixel's size in metres.
fn watery(lit: vec3f, from_eye: vec3f, footprint: f32) -> vec3f {
    let place = from_eye.xy + globals.eye.xy;
    let swell = ripple(place, vec2f(19.0, 7.0), 500.0, footprint) + ripple(place, vec2f(-11.0, 29.0), 700.0, footprint);
    let warped = place + 0.6 * swell;
    let chop = ripple(warped, vec2f(83.0, -41.0), 1300.0, footprint)
        + ripple(warped, vec2f(-59.0, -107.0), 1700.0, footprint)
        + ripple(warped, vec2f(47.0, 191.0), 2300.0, footprint);
    let normal = normalize(vec3f(0.03 * (swell + chop), 1.0));
    let mirrored = reflect(normalize(from_eye), normal);
    let sheen = 0.5 * pow(1.0 - saturate(dot(mirrored, normal)), 4.0);
    let brightness = max(length(globals.sun), 0.001);
    let glint = pow(saturate(dot(mirrored, globals.sun) / brightness), 300.0) * min(brightness, 1.0);
    return mix(lit * (1.0 + 2.0 * normal.x), globals.fog_color, sheen) + glint * globals.sun_color;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let dx = dpdx(in.uv);
    let dy = dpdy(in.uv);
    var color = textureSample(textures, filtering, in.uv * tiling(in.lower.y), in.lower.y & 0x7FFu).rgb;
    var wet = wetness(in.lower.y);

    let centred = clamped(in.uv, abs(dx) + abs(dy), vec2f(textureDimensions(textures))) - 0.5;
    var coats = array(in.lower.z, in.lower.w, in.upper.x, in.upper.y, in.upper.z);
    for (var i = 1u; i < in.lower.x; i++) {
        let coat = coats[i - 1u];
        let quarter = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), (coat & 0x400000u) != 0u);
        let turn = mat2x2f(quarter, vec2f(-quarter.y, quarter.x)) * select(1.0, -1.0, (coat & 0x800000u) != 0u);
        let mask = textureSampleGrad(textures, filtering, turn * centred + 0.5, (coat >> 11u) & 0x7FFu, turn * dx, turn * dy);
        color = mix(paint(coat, in.uv, dx, dy).rgb, color, mask.a);
        wet = mix(wetness(coat), wet, mask.a);
    }

    wet *= globals.ripples;
    // The original's detail fades out from 10 m to 50 m.
    let near = saturate((50.0 - length(in.from_eye)) / 40.0) * (1.0 - wet);
    if globals.grain != 0u && near > 0.0 {
        color = saturate(color + near * grain(color, in.uv, dx, dy));
    }
    color *= in.light.rgb;
    if wet > 0.0 {
        color = mix(color, watery(color, in.from_eye, CELL_SIZE * max(length(dx), length(dy))), wet);
    }
    return vec4f(mix(color, globals.fog_color, in.light.a), 1.0) * solidity(in.light.a);
}
