// Puts the finished frame in its place, through a game's own `shade` function.

#ifdef VERTEX

void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0); }

#else

uniform sampler2D first;
uniform vec4 frame[3];
out vec4 result;

#define size frame[0].zw
#define time frame[1].x
#define values frame[2]

vec4 screen(vec2 uv) {
    vec2 pixel = frame[0].xy + clamp(uv * size, vec2(0.5), size - 0.5);
    return textureLod(first, pixel / vec2(textureSize(first, 0)), 0.0).bgra;
}

vec4 shade(vec2 uv);

void main() {
    bool to_window = frame[1].y > 0.0;
    vec2 pixel = gl_FragCoord.xy;
    if (to_window) pixel.y = float(textureSize(first, 0).y) - pixel.y;
    vec2 uv = (pixel - frame[0].xy) / size;
    bool inside = min(uv.x, uv.y) > 0.0 && max(uv.x, uv.y) < 1.0;
    result = vec4(inside ? shade(uv).rgb : vec3(0.0), 1.0);
    if (!to_window) result = result.bgra;
}

#endif
