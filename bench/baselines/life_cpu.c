// The textbook CPU step: counting sort into cells one cut-off wide, 3x3 neighbourhood, scalar, OpenMP.
// cc -O3 -march=native -fno-math-errno -fopenmp life_cpu.c -lm -o life_cpu && ./life_cpu RECIPE STEPS
#include "workload.h"
#include <math.h>
#include <omp.h>

static Workload w;
static Particle *sorted;
static int *sorted_species, *cell_start, columns, rows;

static int cell_of(Particle p) { return (int)(p.y / w.reach) * columns + (int)(p.x / w.reach); }

static void sort_into_cells(void)
{
    const int cells = columns * rows;
    memset(cell_start, 0, (size_t)(cells + 2) * sizeof *cell_start);
    for (int i = 0; i < w.count; i++) { cell_start[cell_of(w.particles[i]) + 2]++; }
    for (int c = 0; c < cells; c++) { cell_start[c + 2] += cell_start[c + 1]; }
    for (int i = 0; i < w.count; i++) {
        const int slot = cell_start[cell_of(w.particles[i]) + 1]++;
        sorted[slot] = w.particles[i];
        sorted_species[slot] = w.species[i];
    }
}

static float force(Rule rule, float distance)
{
    if (distance > rule.second_cut) { return 0; }
    if (distance >= rule.first_cut) { return rule.slope * (rule.second_cut - distance); }
    const float core = rule.first_cut / distance - 1 + (rule.peak > 0 ? rule.peak : 0);
    return core < 1 ? core : 1;
}

static Particle advance(int i)
{
    Particle p = sorted[i];
    const Rule *rules = w.rules[sorted_species[i]];
    const int column = (int)(p.x / w.reach), row = (int)(p.y / w.reach);
    const int left = column > 0 ? column - 1 : 0, right = column + 1 < columns ? column + 1 : column;
    for (int r = row > 0 ? row - 1 : 0; r <= row + 1 && r < rows; r++) {
        for (int j = cell_start[r * columns + left]; j < cell_start[r * columns + right + 1]; j++) {
            const float dx = p.x - sorted[j].x, dy = p.y - sorted[j].y, squared = dx * dx + dy * dy;
            if (squared == 0 || squared > w.reach * w.reach) { continue; }
            const float distance = sqrtf(squared), gain = force(rules[sorted_species[j]], distance) / distance;
            p.vx += gain * dx;
            p.vy += gain * dy;
        }
    }
    p.vx *= 1 - w.friction;
    p.vy *= 1 - w.friction;
    if (p.x + p.vx < 0 || p.x + p.vx >= w.width) {
        p.vx *= -0.5f;
    } else {
        p.x += p.vx;
    }
    if (p.y + p.vy < 0 || p.y + p.vy >= w.height) {
        p.vy *= -0.5f;
    } else {
        p.y += p.vy;
    }
    return p;
}

int main(int argc, char **argv)
{
    if (argc != 3) { return fprintf(stderr, "usage: life_cpu RECIPE STEPS\n"), 2; }
    workload_load(&w, argv[1]);
    const int steps = atoi(argv[2]);
    columns = (int)(w.width / w.reach) + 1;
    rows = (int)(w.height / w.reach) + 1;
    sorted = malloc((size_t)w.count * sizeof *sorted);
    sorted_species = malloc((size_t)w.count * sizeof *sorted_species);
    cell_start = malloc((size_t)(columns * rows + 2) * sizeof *cell_start);

    const double start = omp_get_wtime();
    for (int step = 0; step < steps; step++) {
        sort_into_cells();
#pragma omp parallel for schedule(dynamic, 128)
        for (int i = 0; i < w.count; i++) {
            w.particles[i] = advance(i);
            w.species[i] = sorted_species[i];
        }
    }
    printf("%.4f ms per step\n", (omp_get_wtime() - start) * 1e3 / steps);
    return 0;
}
