// What sl_light_set_uniforms gives.
uniform sampler2D illumination, air;
uniform vec2 light_corner, light_per_pixel;

// From a pixel of the view, counted from its lower left.
vec2 place_in_light(vec2 pixel) { return light_corner + pixel * light_per_pixel; }
vec3 illumination_at(vec2 place) { return textureLod(illumination, place, 0.0).rgb * (255.0 / 128.0); }

// Less than half a level either way, so that a gradient has no steps and an even colour stays as it is.
float dither(vec2 pixel) { return (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) * (0.75 / 255.0); }
