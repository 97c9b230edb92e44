// The grid: a cell's colour, black where it is empty, and a fourth byte with five bits of glow over three of shimmer.
uniform sampler2D cells;

float glow_of(vec4 cell) { return float(int(cell.a * 255.0 + 0.5) >> 3) / 31.0; }
float shimmer_of(vec4 cell) { return float(int(cell.a * 255.0 + 0.5) & 7) / 7.0; }
bool is_filled(vec4 cell) { return cell.r + cell.g + cell.b > 0.0; }
