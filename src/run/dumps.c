// Names start with a letter and hold no comma or quote, so no field needs quoting.
#include "run/dumps.h"
#include "frame/creatures.h"
#include "platform/output_file.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = SL_NAME_SIZE + 96 + (3 + SL_MAX_TRAITS) * 20, BLOCK_LINES = 1024, BATCH_BLOCKS = 64 };

static const char PARTICLE_HEADER[] = "id,color,x,y,vx,vy", CREATURE_HEADER[] = ",energy,age,holds",
                  CELL_HEADER[] = "column,row,material\n", HEAT_HEADER[] = "column,row,celsius\n";

typedef struct Table {
    const char *header;
    int count;
    // Returns the length of the line, which is 0 for an item that is left out.
    int (*print)(const SlFrame *frame, int index, char line[LINE_SIZE]);
} Table;

typedef struct Block {
    size_t size;
    char text[BLOCK_LINES * LINE_SIZE];
} Block;

static void print_block(Block *block, const Table *table, const SlFrame *frame, int first)
{
    block->size = 0;
    for (int i = first; i < SL_MIN(first + BLOCK_LINES, table->count); i++) {
        block->size += (size_t)table->print(frame, i, block->text + block->size);
    }
}

// Turning numbers into text is nearly all the work, so threads share it.
static bool dump(const char *path, const Table *table, const SlFrame *frame, int threads, SlError *err)
{
    Block *blocks = malloc(BATCH_BLOCKS * sizeof *blocks);
    if (!blocks) { return sl_fail(err, "%s: not enough memory to write it", path); }
    SlOutput file;
    const bool opened = sl_output_start(&file, path, err);
    bool written = opened && sl_output_write(&file, table->header, strlen(table->header), err);
    for (int first = 0; written && first < table->count; first += BATCH_BLOCKS * BLOCK_LINES) {
        const int count = SL_MIN(sl_divide_up(table->count - first, BLOCK_LINES), BATCH_BLOCKS);
        (void)threads; // without OpenMP
#pragma omp parallel for num_threads(threads) schedule(dynamic) if (count > 1)
        for (int i = 0; i < count; i++) { print_block(&blocks[i], table, frame, first + i * BLOCK_LINES); }
        for (int i = 0; i < count; i++) { written = sl_output_write(&file, blocks[i].text, blocks[i].size, err); }
    }
    free(blocks);
    return opened && sl_output_finish(&file, err);
}

// Nine digits always read back as the same float.
static int print_particle(const SlFrame *frame, int index, char line[LINE_SIZE])
{
    const SlParticle one = sl_particles_get(&frame->particles, index);
    const char *color = frame->recipe->species[one.species].name;
    if (frame->velocities_estimated) {
        return snprintf(line, LINE_SIZE, "%" PRIu32 ",%s,%.9g,%.9g,,\n", one.id, color, one.x, one.y);
    }
    return snprintf(line, LINE_SIZE, "%" PRIu32 ",%s,%.9g,%.9g,%.9g,%.9g\n", one.id, color, one.x, one.y, one.vx,
                    one.vy);
}

// An empty field for NAN.
static int print_field(char *text, double value)
{
    return isnan(value) ? snprintf(text, 2, ",") : snprintf(text, 20, ",%.10g", value);
}

static int print_creature(const SlFrame *frame, int index, char line[LINE_SIZE])
{
    int length = print_particle(frame, index, line) - 1;
    const int held = sl_creature_held(frame, index);
    length += print_field(line + length, sl_creature_energy(frame, index));
    length += print_field(line + length, sl_creature_age(frame, index));
    length += print_field(line + length, held < 0 ? NAN : (double)frame->particles.id[held]);
    for (int slot = 0; slot < frame->recipe->trait_count; slot++) {
        length += print_field(line + length, sl_creature_gene(frame, index, slot));
    }
    line[length] = '\n';
    return length + 1;
}

static int print_cell(const SlFrame *frame, int index, char line[LINE_SIZE])
{
    const SlFrameCells *cells = frame->cells;
    if (cells->materials[index] == SL_EMPTY) { return 0; }
    return snprintf(line, LINE_SIZE, "%d,%d,%s\n", index % cells->columns, index / cells->columns,
                    sl_materials_info(frame->recipe->materials, cells->materials[index])->name);
}

static int print_heat(const SlFrame *frame, int index, char line[LINE_SIZE])
{
    const SlFrameCells *cells = frame->cells;
    if (cells->materials[index] == SL_EMPTY) { return 0; }
    return snprintf(line, LINE_SIZE, "%d,%d,%.7g\n", index % cells->columns, index / cells->columns,
                    frame->celsius[index]);
}

bool sl_dump_particles(const char *path, const SlFrame *frame, int threads, SlError *err)
{
    const SlRecipe *recipe = frame->recipe;
    const bool are_creatures = sl_recipe_has_life_cycle(recipe);
    SlBuffer header = {0};
    sl_buffer_printf(&header, "%s%s", PARTICLE_HEADER, are_creatures ? CREATURE_HEADER : "");
    for (int slot = 0; slot < recipe->trait_count; slot++) {
        sl_buffer_printf(&header, ",%s", sl_trait_name(recipe, recipe->traits[slot], '.').text);
    }
    sl_buffer_printf(&header, "\n");
    const Table table = {header.data, frame->particles.count, are_creatures ? print_creature : print_particle};
    const bool done = header.failed ? sl_fail(err, "%s: not enough memory to write it", path)
                                    : dump(path, &table, frame, threads, err);
    sl_buffer_free(&header);
    return done;
}

bool sl_dump_cells(const char *path, const SlFrame *frame, int threads, SlError *err)
{
    const int count = frame->cells ? frame->cells->columns * frame->cells->rows : 0;
    return dump(path, &(Table){CELL_HEADER, count, print_cell}, frame, threads, err);
}

bool sl_dump_heat(const char *path, const SlFrame *frame, int threads, SlError *err)
{
    const int count = frame->cells ? frame->cells->columns * frame->cells->rows : 0;
    return dump(path, &(Table){HEAT_HEADER, count, print_heat}, frame, threads, err);
}

static bool has_header(const char *start, size_t size, const char *header)
{
    return size >= strlen(header) && memcmp(start, header, strlen(header)) == 0;
}

bool sl_is_own_particle_dump(const char *start, size_t size)
{
    if (!has_header(start, size, PARTICLE_HEADER)) { return false; }
    const size_t length = strlen(PARTICLE_HEADER);
    return has_header(start + length, size - length, "\n") ||
           has_header(start + length, size - length, CREATURE_HEADER);
}

bool sl_is_own_heat_dump(const char *start, size_t size) { return has_header(start, size, HEAT_HEADER); }
bool sl_is_own_cell_dump(const char *start, size_t size) { return has_header(start, size, CELL_HEADER); }
