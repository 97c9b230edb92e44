uniform sampler2D atlas;
noperspective in vec2 local;
flat in vec4 shape, tint; // the shape is half the size, the corners' radius and the outline's thickness
out vec4 color;

void main()
{
    vec2 past = abs(local) - shape.xy + shape.z;
    float depth = shape.z - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0);
    float cover = clamp(depth + 0.5, 0.0, 1.0);
    if (shape.w > 0.0) { cover -= clamp(depth - shape.w + 0.5, 0.0, 1.0); }
    if (shape.w < 0.0) { cover = texelFetch(atlas, ivec2(local), 0).r; }
    color = tint * cover;
}
