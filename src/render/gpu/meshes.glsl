// Space, as an eye or the sun sees it. Each pixel follows the CPU renderer's rules.

between vec3 point;
between vec3 normal;
between vec2 uv;
between vec4 color;
flat between vec4 own_color;

#ifdef VERTEX

layout(location = 0) in vec3 in_pos;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
layout(location = 3) in vec4 in_color;
layout(location = 4) in vec3 x;
layout(location = 5) in vec3 y;
layout(location = 6) in vec3 z;
layout(location = 7) in vec3 origin;
layout(location = 8) in vec4 tint;
layout(location = 9) in vec2 repeat;
uniform vec4 lens[4];

void main() {
    point = mat3(x, y, z) * in_pos + origin;
    normal = mat3(cross(y, z), cross(z, x), cross(x, y)) * in_normal;
    if (dot(x, cross(y, z)) < 0.0) normal = -normal;
    uv = in_uv * repeat;
    color = in_color;
    own_color = tint;
    gl_Position = mat4(lens[0], lens[1], lens[2], lens[3]) * vec4(point, 1.0);
}

#else

uniform sampler2D first;  // The texture.
uniform sampler2D second; // The shadow map.
uniform vec4 material[2];
uniform vec4 space[9];
uniform vec4 lamps[32];
out vec4 result;

#define has_texture (material[0].x > 0.0)
#define is_smooth (material[0].y > 0.0)
#define glows (material[0].z > 0.0)
#define two_sided (material[0].w > 0.0)
#define is_blended (material[1].x > 0.0)
#define last_level material[1].y
#define ambient space[0].xyz
#define lamp_count int(space[0].w)
#define up space[1].xyz
#define shadow_lift space[1].w
#define sunlight space[2].xyz
#define shadow_fade space[2].w
#define to_sun space[3].xyz
#define fog_start space[3].w
#define fog space[4].xyz
#define fog_per_depth space[4].w
#define to_shadow mat4(space[5], space[6], space[7], space[8])

vec4 sampled() {
    vec2 size = vec2(textureSize(first, 0));
    vec2 per_x = dFdx(uv) * size;
    vec2 per_y = dFdy(uv) * size;
    vec2 spans = vec2(dot(per_x, per_x), dot(per_y, per_y));
    float squared = max(min(spans.x, spans.y), max(spans.x, spans.y) / 4.0);
    float halvings = clamp(float(floatBitsToInt(squared)) / 16777216.0 - 63.5, 0.0, last_level);
    vec2 at = !is_smooth && halvings == 0.0 ? (floor(uv * size) + 0.5) / size : uv;
    return textureLod(first, at, floor(halvings) + clamp(fract(halvings) * 2.0 - 0.5, 0.0, 1.0)).bgra;
}

float lit(ivec2 texel, float nearness) {
    return float(max(nearness, 0.0) >= 1.0 - texelFetch(second, texel, 0).r);
}

float sunshine(vec3 from) {
    vec3 at = (to_shadow * vec4(from, 1.0)).xyz;
    float side = float(textureSize(second, 0).x);
    vec2 to_edge = side / 2.0 - 1.0 - abs(at.xy - side / 2.0);
    vec2 place = clamp(at.xy - 0.5, 0.0, side - 1.5);
    ivec2 low = ivec2(place);
    vec2 rows = mix(vec2(lit(low, at.z), lit(low + ivec2(0, 1), at.z)),
                    vec2(lit(low + ivec2(1, 0), at.z), lit(low + 1, at.z)), fract(place.x));
    return mix(1.0, mix(rows.x, rows.y, fract(place.y)),
               clamp(min(to_edge.x, to_edge.y) / shadow_fade, 0.0, 1.0));
}

vec3 light() {
    vec3 facing = normal * inversesqrt(max(dot(normal, normal), 1e-30));
    if (!gl_FrontFacing) facing = -facing;
    float sun = max(dot(facing, to_sun), 0.0);
    if (shadow_fade > 0.0) sun *= sunshine(point + facing * (two_sided ? shadow_lift : 0.0));
    vec3 sum = ambient * (0.75 + 0.25 * dot(facing, up)) + sunlight * sun;
    for (int lamp = 0; lamp < lamp_count; ++lamp) {
        vec3 way = lamps[2 * lamp].xyz - point;
        float square = max(dot(way, way), 1e-30);
        float fade = max(1.0 - square * lamps[2 * lamp].w, 0.0);
        sum += lamps[2 * lamp + 1].xyz * (max(dot(facing, way), 0.0) * inversesqrt(square) * fade * fade);
    }
    return sum;
}

void main() {
    vec4 surface = own_color * vec4(color.rgb * color.a, color.a);
    if (has_texture) surface *= sampled();
#ifdef CUTOUTS
    if (surface.a <= 0.5) discard;
#endif
    if (!is_blended) surface = vec4(surface.rgb / (has_texture ? max(surface.a, 0.001) : 1.0), 1.0);
    if (!glows) surface.rgb *= light();
    float haze = clamp((point.z - fog_start) * fog_per_depth, 0.0, 1.0);
    result = vec4(mix(surface.rgb, fog * surface.a, haze), surface.a).bgra;
}

#endif
