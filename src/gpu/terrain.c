#include "gpu/terrain.h"
#include "cpu/host_habitat.h"

enum { CELLS, AIR_VX, AIR_VY, CURRENT_VX, CURRENT_VY, CELSIUS, TEXTURE_COUNT }; // as the shaders bind them
enum { BAND_ROWS = 32, STIR_SUMS_SIZE = 7 * sizeof(uint32_t) };

_Static_assert(sizeof(SlEncounter) <= SL_GPU_COMMON_SIZE, "the swarm's spare buffer holds an encounter for each");
_Static_assert(sizeof(SlStirring) == sizeof(int) + STIR_SUMS_SIZE, "stirring.glsl has the same");

// The turns of all the loops of one invocation, counting one more for each loop's last test.
enum {
    SENSE_TURNS = 4 * SL_ECOLOGY_SENSES + 1,
    DIG_TURNS = 4 * (SL_ESCAPE_SIGHT + 2) + 1,
    WALK_TURNS = 2 * SL_MAX_GRID_SIDE + 1,
    MEET_TURNS = SL_ECOLOGY_MEETS + 1,
};
_Static_assert(SENSE_TURNS + DIG_TURNS + WALK_TURNS + MEET_TURNS < SL_GPU_MAX_TURNS, "travel.comp is bounded");
_Static_assert(SL_MAX_GRID_SIDE + 1 < SL_GPU_MAX_TURNS, "so are the scent passes, which go along one side");

void sl_terrain_free(SlGpuTerrain *terrain)
{
    glDeleteTextures(TEXTURE_COUNT, terrain->textures);
    sl_gpu_free(&terrain->ecology);
    sl_scent_tables_free(&terrain->scents);
    sl_gpu_free(&terrain->stir_sums);
    sl_gpu_free(&terrain->stirrings);
    SL_ARRAY_FREE(&terrain->encounter_list);
    SL_ARRAY_FREE(&terrain->stirring_list);
    SL_ARRAY_FREE(&terrain->celsius);
}

static void select_texture(const SlGpuTerrain *terrain, int which)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)which);
    glBindTexture(GL_TEXTURE_2D, terrain->textures[which]);
}

static void make_textures(SlGpuTerrain *terrain, const SlSandView *sand, bool with_heat)
{
    glDeleteTextures(TEXTURE_COUNT, terrain->textures);
    glGenTextures(TEXTURE_COUNT, terrain->textures);
    for (int which = 0; which < TEXTURE_COUNT; which++) {
        const bool is_fine = which == CELLS || (which == CELSIUS && with_heat);
        select_texture(terrain, which);
        glTexStorage2D(GL_TEXTURE_2D, 1, which == CELLS ? GL_R8UI : GL_R32F,
                       is_fine ? sand->columns : sand->air_columns, is_fine ? sand->rows : sand->air_rows);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    terrain->columns = sand->columns;
    terrain->rows = sand->rows;
    terrain->has_room_for_heat = with_heat;
}

static int air_cell_count(const SlLaws *laws)
{
    return sl_divide_up(laws->ecology.columns, 1 << SL_AIR_SHIFT) * sl_divide_up(laws->ecology.rows, 1 << SL_AIR_SHIFT);
}

static bool learn_laws(SlGpuTerrain *terrain, SlGpu *gpu, const SlLaws *laws, SlError *err)
{
    const SlEcology *ecology = &laws->ecology;
    const size_t stirred = laws->stirs ? (size_t)air_cell_count(laws) : 0;
    terrain->knows_laws = sl_gpu_compile(gpu, SL_PASS_TRAVEL, 0, err) && sl_gpu_compile(gpu, SL_PASS_STIR, 0, err) &&
                          sl_gpu_compile(gpu, SL_PASS_SCENT_DOWN, 0, err) &&
                          sl_gpu_compile(gpu, SL_PASS_SCENT_ACROSS, 0, err) &&
                          sl_gpu_reserve(gpu, &terrain->ecology, sizeof(SlGpuEcology), 0, err) &&
                          sl_gpu_reserve(gpu, &terrain->stir_sums, stirred * STIR_SUMS_SIZE, 0, err) &&
                          sl_gpu_reserve(gpu, &terrain->stirrings, stirred * sizeof(SlStirring), 0, err);
    if (!terrain->knows_laws) { return false; }
    sl_gpu_write(&terrain->ecology, 0, ecology, sizeof *ecology);
    sl_gpu_clear(gpu, &terrain->stir_sums);
    return true;
}

// In a band of rows, the segments from the first that changed to the last.
typedef struct Patch {
    int left, top, columns, rows;
} Patch;

static Patch changed_patch(const SlSandView *sand, int top, bool all, bool with_heat)
{
    const int rows = SL_MIN(sand->rows - top, BAND_ROWS);
    uint64_t changed = all ? UINT64_MAX : 0;
    for (int row = top; row < top + rows; row++) {
        changed |= sand->changed[row] | (with_heat ? sand->heat_changed[row] : 0);
    }
    if (changed == 0) { return (Patch){0}; }
    const int left = SL_MIN(__builtin_ctzll(changed) * SL_SEGMENT_CELLS, sand->columns);
    const int right = SL_MIN((64 - __builtin_clzll(changed)) * SL_SEGMENT_CELLS, sand->columns);
    return (Patch){left, top, right - left, rows};
}

static void send_cells(const SlGpuTerrain *terrain, const SlSandView *sand, bool all)
{
    select_texture(terrain, CELLS);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, sand->stride);
    for (int top = 0; top < sand->rows; top += BAND_ROWS) {
        const Patch patch = changed_patch(sand, top, all, false);
        if (patch.rows == 0) { continue; }
        glTexSubImage2D(GL_TEXTURE_2D, 0, patch.left, top, patch.columns, patch.rows, GL_RED_INTEGER, GL_UNSIGNED_BYTE,
                        sand->cells + top * sand->stride + patch.left);
    }
}

static bool send_heat(SlGpuTerrain *terrain, const SlSandView *sand, bool all, SlError *err)
{
    float *celsius = SL_ARRAY_RESET(&terrain->celsius, BAND_ROWS * sand->columns);
    if (!celsius) { return sl_fail(err, "not enough memory for the temperatures"); }
    select_texture(terrain, CELSIUS);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    for (int top = 0; top < sand->rows; top += BAND_ROWS) {
        const Patch patch = changed_patch(sand, top, all, true);
        if (patch.rows == 0) { continue; }
        for (int i = 0; i < patch.rows * patch.columns; i++) {
            celsius[i] = sl_view_celsius(sand, patch.left + i % patch.columns, top + i / patch.columns);
        }
        glTexSubImage2D(GL_TEXTURE_2D, 0, patch.left, top, patch.columns, patch.rows, GL_RED, GL_FLOAT, celsius);
    }
    return true;
}

static void send_air_and_currents(const SlGpuTerrain *terrain, const SlSandView *sand)
{
    const float *fields[] = {[AIR_VX] = sand->air_vx, sand->air_vy, sand->current_vx, sand->current_vy};
    glPixelStorei(GL_UNPACK_ROW_LENGTH, sand->air_stride);
    for (int which = AIR_VX; which <= CURRENT_VY; which++) {
        select_texture(terrain, which);
        if (which <= AIR_VY ? sand->air_is_still : sand->currents_are_still) { continue; }
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, sand->air_columns, sand->air_rows, GL_RED, GL_FLOAT, fields[which]);
    }
}

bool sl_terrain_update(SlGpuTerrain *terrain, SlGpu *gpu, const SlLaws *laws, const SlStepInput *input, SlError *err)
{
    const SlSandView *sand = input->sand;
    const bool resized = sand->columns != terrain->columns || sand->rows != terrain->rows ||
                         laws->feels_heat != terrain->has_room_for_heat;
    const bool all = resized || input->sand_is_new || !terrain->knows_laws;
    if (!terrain->knows_laws && !learn_laws(terrain, gpu, laws, err)) { return false; }
    if (resized) { make_textures(terrain, sand, laws->feels_heat); }
    send_cells(terrain, sand, all);
    if (!sl_scent_tables_update(&terrain->scents, gpu, &laws->ecology, &terrain->ecology, sand, all, err)) {
        return false;
    }
    send_air_and_currents(terrain, sand);
    const bool knew_heat = terrain->knows_heat && !all;
    terrain->knows_heat = input->creatures.has_heat;
    return !input->creatures.has_heat || send_heat(terrain, sand, !knew_heat, err);
}

void sl_terrain_travel(const SlGpuTerrain *terrain, const SlGpuSwarm *swarm, const SlLaws *laws,
                       const SlStepInput *input)
{
    const SlPassInput pass = {{swarm->status.name, swarm->bins.name, swarm->particles.name, terrain->ecology.name,
                               terrain->scents.sums.name, swarm->spare.name, terrain->stir_sums.name,
                               terrain->stirrings.name},
                              {(int)input->escape_key, (int)input->meet_key, input->sand->air_is_still, SL_AIR_SHIFT,
                               input->sand->currents_are_still}};
    sl_gpu_run(swarm->gpu, SL_PASS_TRAVEL, &pass, swarm->count);
    if (laws->stirs) { sl_gpu_run(swarm->gpu, SL_PASS_STIR, &pass, SL_MIN(swarm->count, air_cell_count(laws))); }
}

// The host indexes its memory with these, so not even a faulty card may send one that is out of range.
static bool are_possible(const SlEffects *effects, const SlGpuSwarm *swarm, const SlLaws *laws)
{
    const SlEcology *ecology = &laws->ecology;
    bool possible = true;
    for (int i = 0; i < effects->encounter_count; i++) {
        const SlEncounter one = effects->encounters[i];
        possible &= (uint)one.index < (uint)swarm->count &&
                    (uint)one.other < (uint)(ecology->columns * ecology->rows) &&
                    (uint)one.line < (uint)ecology->first_meet[SL_KINDS * SL_KINDS];
    }
    const uint air_cells = (uint)air_cell_count(laws);
    for (int i = 0; i < effects->stirring_count; i++) {
        possible &= (uint)effects->stirrings[i].air_cell < air_cells && effects->stirrings[i].count > 0;
    }
    return possible;
}

bool sl_terrain_read_effects(SlGpuTerrain *terrain, const SlGpuSwarm *swarm, const SlLaws *laws, SlEffects *effects,
                             SlError *err)
{
    const SlGpuStatus status = swarm->last_status;
    terrain->encounter_list.count = terrain->stirring_list.count = 0;
    if (!SL_GPU_READ_LIST(swarm->gpu, &swarm->spare, status.encounter_count, &terrain->encounter_list, err) ||
        !SL_GPU_READ_LIST(swarm->gpu, &terrain->stirrings, status.stirring_count, &terrain->stirring_list, err)) {
        return false;
    }
    *effects = (SlEffects){.encounters = terrain->encounter_list.items,
                           .stirrings = terrain->stirring_list.items,
                           .encounter_count = terrain->encounter_list.count,
                           .stirring_count = terrain->stirring_list.count};
    return are_possible(effects, swarm, laws) || sl_gpu_mismatch(swarm->gpu, err);
}
