// Terrain. Each instance is one square, drawn as two triangles.

const CELL_SIZE = 24.0;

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
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let dx = dpdx(in.uv);
    let dy = dpdy(in.uv);
    var color = textureSample(textures, filtering, in.uv * f32(in.lower.y >> 24u), in.lower.y & 0x7FFu).rgb;

    let centred = clamped(in.uv, abs(dx) + abs(dy), vec2f(textureDimensions(textures))) - 0.5;
    var coats = array(in.lower.z, in.lower.w, in.upper.x, in.upper.y, in.upper.z);
    for (var i = 1u; i < in.lower.x; i++) {
        let coat = coats[i - 1u];
        let quarter = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), (coat & 0x400000u) != 0u);
        let turn = mat2x2f(quarter, vec2f(-quarter.y, quarter.x)) * select(1.0, -1.0, (coat & 0x800000u) != 0u);
        let mask = textureSampleGrad(textures, filtering, turn * centred + 0.5, (coat >> 11u) & 0x7FFu, turn * dx, turn * dy);
        let tiling = f32(coat >> 24u);
        let paint = textureSampleGrad(textures, filtering, in.uv * tiling, coat & 0x7FFu, dx * tiling, dy * tiling);
        color = mix(paint.rgb, color, mask.a);
    }
    return vec4f(mix(color * in.light.rgb, globals.fog_color, in.light.a), 1.0) * solidity(in.light.a);
}
