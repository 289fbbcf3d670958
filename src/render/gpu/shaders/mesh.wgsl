// Every mesh: scenery, buildings, cells, creatures, particles and the sky.

override DISCARDS: bool;
override RECOLORED: bool;
override INDOORS: bool;
override BLENDED: bool;

const CLAMPED = 1u;
const ADDITIVE = 2u;
const ALPHA = 4u;
const INVERSE_ALPHA = 8u;
const LOW_CUTOFF = 16u;
const HIGH_CUTOFF = 32u;
const HOLES = 64u;

const WALLS = 1u;
const SKY = 2u;
const WEATHER = 3u;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) normal_and_facing: vec4i,
    @location(3) tint: vec4f,
    // Layer; traits and luminosity; width; height.
    @location(4) finish: vec4u,
}

struct Instance {
    @location(5) row_x: vec4f,
    @location(6) row_y: vec4f,
    @location(7) row_z: vec4f,
    @location(8) clip: vec2u,
    @location(9) block_and_role: vec4u,
    // Opacity, luminosity, diffuse, glow.
    @location(10) shade: vec4f,
    @location(11) scroll: vec2f,
    @location(12) lamps_and_palette: vec2u,
}

struct Fragment {
    // An object in a doorway is drawn by two pipelines, which must agree on its depth.
    @builtin(position) @invariant position: vec4f,
    @location(0) uv_and_fog: vec3f,
    // Alpha is the opacity.
    @location(1) light: vec4f,
    @location(2) from_eye: vec3f,
    @location(3) normal: vec3f,
    // Layer, traits and role; tint; width and height; palette.
    @location(4) @interpolate(flat, either) finish: vec4u,
    // The two corners of the clip; lamps; landblock.
    @location(5) @interpolate(flat, either) room: vec4u,
}

fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-12));
}

fn halves(packed: u32) -> vec2f {
    return vec2f(vec2u(packed & 0xFFFFu, packed >> 16u));
}

fn block_from_eye(block: vec2f) -> vec3f {
    return vec3f((block - globals.block) * BLOCK_SIZE, 0.0) - globals.eye;
}

// Turns a billboard so that one axis points away from the eye: Z if it turns about X, X if about Y, and else Y.
fn turned(axes: mat3x3f, facing: i32, away: vec3f) -> mat3x3f {
    var x = unit(axes[0]);
    var y = unit(axes[1]);
    var z = unit(axes[2]);
    switch facing {
        case 2: { y = unit(away); x = unit(cross(y, vec3f(0.0, 1e-6, 1.0))); z = cross(x, y); }
        case 3: { y = unit(cross(away, x)); z = cross(x, y); }
        case 4: { z = unit(cross(away, y)); x = cross(y, z); }
        case 5: { x = unit(cross(away, z)); y = cross(z, x); }
        default: { return axes; }
    }
    return mat3x3f(x * length(axes[0]), y * length(axes[1]), z * length(axes[2]));
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Fragment {
    let block = instance.block_and_role.xy;
    let role = instance.block_and_role.z;
    var origin = vec3f(instance.row_x.w, instance.row_y.w, instance.row_z.w);
    if role < SKY {
        origin += block_from_eye(vec2f(block));
    }
    let stored = transpose(mat3x3f(instance.row_x.xyz, instance.row_y.xyz, instance.row_z.xyz));
    let axes = turned(stored, vertex.normal_and_facing.w, origin);

    var out: Fragment;
    out.from_eye = origin + axes * vertex.position;
    out.position = project(out.from_eye);
    if role >= SKY {
        out.position.z = select(sky_depth(), 0.999, role == WEATHER) * out.position.w;
    }
    out.normal = unit(axes * vec3f(vertex.normal_and_facing.xyz));

    var traits = vertex.finish.y & 0xFFu;
    if any(instance.scroll != vec2f()) {
        traits &= ~CLAMPED;
    }
    let fogged = role < SKY && (traits & ADDITIVE) == 0u;
    out.uv_and_fog = vec3f(vertex.uv + instance.scroll, select(0.0, fog_at(out.from_eye), fogged));

    let luminosity = select(f32(vertex.finish.y >> 8u) / 255.0, instance.shade.y, instance.shade.y > 0.0);
    let received = select(globals.outdoor_ambient + sunlight(out.normal), globals.indoor_ambient, INDOORS);
    let light = saturate(luminosity + received * instance.shade.z) + instance.shade.w;
    out.light = vec4f(light, vertex.tint.a * instance.shade.x);

    let extent = vertex.finish.z | (vertex.finish.w << 16u);
    let layer = vertex.finish.x | (traits << 16u) | (role << 24u);
    out.finish = vec4u(layer, pack4x8unorm(vertex.tint), extent, instance.lamps_and_palette.y);
    out.room = vec4u(instance.clip, instance.lamps_and_palette.x, block.x | (block.y << 16u));
    return out;
}

// The original bakes lamps into walls by one formula, and lights objects by another.
fn lamplight(lamp: Lamp, to_lamp: vec3f, normal: vec3f, walls: bool) -> vec3f {
    let distance = max(length(to_lamp), 0.001);
    let facing = dot(normal, to_lamp) / distance;
    let baked = (facing + 0.5) / 1.5 / max(distance * distance, 1.0) * saturate(1.0 - distance / (1.3 * lamp.falloff));
    // The original cuts this off at the end of its range, which would show as a ring when worked out for each pixel.
    let direct = facing / distance * saturate(3.0 - 2.0 * distance / lamp.falloff);
    return lamp.color * saturate(select(direct, baked, walls) * lamp.intensity);
}

fn lamplight_indoors(in: Fragment) -> vec3f {
    var sum = vec3f();
    let to_block = block_from_eye(halves(in.room.w)) - in.from_eye;
    for (var i = 0u; i < (in.room.z & 15u); i++) {
        let lamp = lamps[(in.room.z >> 4u) + i];
        sum += lamplight(lamp, lamp.position + to_block, in.normal, (in.finish.x >> 24u) == WALLS);
    }
    for (var i = 0u; i < globals.carried_lamp_count; i++) {
        let lamp = globals.carried_lamps[i];
        sum += lamplight(lamp, lamp.position - globals.eye - in.from_eye, in.normal, false);
    }
    return sum;
}

fn palette_color(in: Fragment, at: vec2f, size: vec2f, level: i32) -> vec4f {
    let wrapped = vec2i(fract((at + 0.5) / size) * size);
    let bytes = textureLoad(textures, wrapped, in.finish.x & 0xFFFFu, level).rg;
    let index = u32(dot(bytes, vec2f(255.0, 255.0 * 256.0)) + 0.5) & 2047u;
    let hole = index < 8u && ((in.finish.x >> 16u) & HOLES) != 0u;
    return select(unpack4x8unorm(colors[in.finish.w + index]), vec4f(), hole);
}

// Indices cannot be filtered, so four are looked up and their colours blended.
fn recolored(in: Fragment, uv: vec2f, texels_per_pixel: f32) -> vec4f {
    let level = clamp(floor(log2(texels_per_pixel)), 0.0, f32(textureNumLevels(textures) - 1u));
    let size = max(floor(halves(in.finish.z) * exp2(-level)), vec2f(1.0));
    let at = floor(uv * size - 0.5);
    let part = uv * size - 0.5 - at;
    let mip = i32(level);
    let top = mix(palette_color(in, at, size, mip), palette_color(in, at + vec2f(1.0, 0.0), size, mip), part.x);
    let bottom = mix(palette_color(in, at + vec2f(0.0, 1.0), size, mip), palette_color(in, at + 1.0, size, mip), part.x);
    return mix(top, bottom, part.y);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let traits = in.finish.x >> 16u;
    let size = select(vec2f(textureDimensions(textures)), halves(in.finish.z), RECOLORED);
    let footprint = fwidth(in.uv_and_fog.xy);
    let texels_per_pixel = max(max(footprint.x * size.x, footprint.y * size.y), 1.0);
    let uv = select(in.uv_and_fog.xy, clamped(in.uv_and_fog.xy, footprint, size), (traits & CLAMPED) != 0u);

    var texel: vec4f;
    if RECOLORED {
        texel = recolored(in, uv, texels_per_pixel);
    } else {
        texel = textureSample(textures, filtering, uv, in.finish.x & 0xFFFFu);
    }
    if DISCARDS {
        // Mip levels blur alpha towards its mean, so the high cutoff would strip distant trees bare.
        let high = mix(200.0, 100.0, saturate(texels_per_pixel - 1.0));
        let cutoff = select(select(0.0, 100.0, (traits & LOW_CUTOFF) != 0u), high, (traits & HIGH_CUTOFF) != 0u);
        let clipped = any(in.position.xy < halves(in.room.x)) || any(in.position.xy > halves(in.room.y));
        if texel.a * 255.0 < cutoff || (INDOORS && clipped) {
            discard;
        }
    }

    var light = in.light.rgb;
    if INDOORS {
        // Lamps near the limit gradually. Cut off at 1, they would leave most rooms with no shading at all.
        light += saturate(1.0 - light) * (1.0 - exp(-1.2 * lamplight_indoors(in)));
    }
    let color = mix(texel.rgb * unpack4x8unorm(in.finish.y).rgb * light, globals.fog_color, in.uv_and_fog.z);
    let solid = select(solidity(in.uv_and_fog.z), 1.0, INDOORS);
    if !BLENDED {
        return vec4f(color, 1.0) * solid;
    }
    // With colours premultiplied, one blend state serves every kind of surface.
    let weight = select(select(1.0, texel.a, (traits & ALPHA) != 0u), 1.0 - texel.a, (traits & INVERSE_ALPHA) != 0u);
    let alpha = weight * in.light.a * solid;
    return vec4f(color * alpha, select(alpha, 0.0, (traits & ADDITIVE) != 0u));
}
