// Reads the four basic recipe commands, one rule per pair, for the baselines.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SPECIES = 32 };

typedef struct {
    float x, y, vx, vy;
} Particle;
typedef struct {
    float first_cut, second_cut, peak, slope;
} Rule;

typedef struct {
    int width, height, count, species_count;
    float friction, reach;
    char names[MAX_SPECIES][32];
    Rule rules[MAX_SPECIES][MAX_SPECIES];
    Particle *particles;
    int *species;
} Workload;

static int species_named(Workload *w, const char *name)
{
    for (int i = 0; i < w->species_count; i++) {
        if (strcmp(w->names[i], name) == 0) { return i; }
    }
    if (w->species_count == MAX_SPECIES) { exit(2); }
    snprintf(w->names[w->species_count], sizeof *w->names, "%s", name);
    return w->species_count++;
}

static void scatter_particles(Workload *w, int species, int amount)
{
    const int total = w->count + amount;
    w->particles = realloc(w->particles, (size_t)total * sizeof *w->particles);
    w->species = realloc(w->species, (size_t)total * sizeof *w->species);
    for (; w->count < total; w->count++) {
        w->particles[w->count] = (Particle){drand48() * (w->width - 1), drand48() * (w->height - 1), 0, 0};
        w->species[w->count] = species;
    }
}

static void workload_load(Workload *w, const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(2);
    }
    char line[512], a[32], b[32];
    int amount;
    Rule rule;
    while (fgets(line, sizeof line, file)) {
        sscanf(line, "window %d %d", &w->width, &w->height);
        sscanf(line, "friction %f", &w->friction);
        if (sscanf(line, "particles %31s %d", a, &amount) == 2) { scatter_particles(w, species_named(w, a), amount); }
        if (sscanf(line, "rule %31s %31s %f %f %f", a, b, &rule.first_cut, &rule.second_cut, &rule.peak) == 5) {
            const float span = rule.second_cut - rule.first_cut;
            rule.slope = span > 0 ? rule.peak / span : 0;
            const int felt_by = species_named(w, a);
            w->rules[felt_by][species_named(w, b)] = rule;
            if (rule.second_cut > w->reach) { w->reach = rule.second_cut; }
        }
    }
    fclose(file);
}
