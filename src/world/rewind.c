#include "world/rewind.h"
#include "world/internal.h"

void sl_rewind_free(SlRewind *rewind)
{
    for (int i = 0; i < rewind->entries.count; i++) { sl_recipe_release(rewind->entries.items[i].command.recipe); }
    SL_ARRAY_FREE(&rewind->entries);
    sl_recipe_release(rewind->recipe);
    sl_buffer_free(&rewind->state);
    *rewind = (SlRewind){0};
}

static bool write_state(SlWorld *world, SlBuffer *state, SlError *err)
{
    if (world->inconsistent) { return sl_fail(err, "the last step failed part of the way"); }
    return sl_world_write_state(world, state, err) &&
           (!state->failed || sl_fail(err, "not enough memory for a copy of the world"));
}

bool sl_rewind_mark(SlRewind *rewind, SlWorld *world, SlError *err)
{
    SlBuffer state = {0};
    if (!write_state(world, &state, err)) {
        sl_buffer_free(&state);
        return false;
    }
    sl_rewind_free(rewind);
    rewind->recipe = sl_recipe_retain(world->contents.laws->recipe);
    rewind->state = state;
    return true;
}

bool sl_rewind_can_note(const SlCommand *command)
{
    return command->kind != SL_COMMAND_UNDO && command->kind != SL_COMMAND_REDO && command->kind != SL_COMMAND_RESTART;
}

void sl_rewind_note_step(SlRewind *rewind) { rewind->steps++; }

void sl_rewind_note_command(SlRewind *rewind, const SlCommand *command)
{
    if (!sl_command_changes_world(command)) { return; }
    if (SL_ARRAY_ADD(&rewind->entries, (SlRewindEntry){rewind->steps, *command}) && command->recipe) {
        sl_recipe_retain(command->recipe);
    }
    rewind->steps = 0;
}

static bool take_steps(SlWorld *world, uint64_t steps, SlError *err)
{
    for (uint64_t i = 0; i < steps; i++) {
        if (sl_world_step(world, NULL, err) != SL_STEP_DONE) { return false; }
    }
    return true;
}

static bool replay(const SlRewind *rewind, SlWorld *world, SlError *err)
{
    if (rewind->entries.failed) { return sl_fail(err, "there was not enough memory to note the changes to the world"); }
    SlBackend *cpu = sl_cpu_backend_create(world->desc.threads, world->desc.simd, err);
    if (!cpu) { return false; }
    world->backend->destroy(world->backend);
    world->backend = cpu;
    if (!sl_world_restore(world, rewind->recipe, &rewind->state, err)) { return false; }
    for (int i = 0; i < rewind->entries.count; i++) {
        const SlRewindEntry *entry = &rewind->entries.items[i];
        if (!take_steps(world, entry->steps_before, err) || !sl_world_apply(world, &entry->command, err)) {
            return false;
        }
    }
    return take_steps(world, rewind->steps, err);
}

bool sl_rewind_replay(const SlRewind *rewind, SlWorld *world, SlError *err)
{
    world->inconsistent = !replay(rewind, world, err);
    return !world->inconsistent;
}
