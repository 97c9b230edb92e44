#include "record/journal.h"
#include "record/byte_codec.h"
#include <math.h>

// A deed is stored as its code, the fields that its kind has, and a recipe or none.
enum { STEP_CODE = 0, FIRST_COMMAND_CODE = 1 };
enum { RECIPE_PARTS = 2, LARGEST_DIAMETER = 1 << 16 };

bool sl_journal_add(SlJournal *journal, const SlDeed *deed)
{
    if (!SL_ARRAY_ADD(journal, *deed)) { return false; }
    if (deed->command.recipe) { sl_recipe_retain(deed->command.recipe); }
    return true;
}

void sl_journal_free(SlJournal *journal)
{
    for (int i = 0; i < journal->count; i++) { sl_recipe_release(journal->items[i].command.recipe); }
    SL_ARRAY_FREE(journal);
}

static bool is_in_reach(float value) { return fabsf(value) <= SL_MAX_COORDINATE; }

static bool is_sound_stroke(const SlStroke *stroke)
{
    return is_in_reach(stroke->from_x) && is_in_reach(stroke->from_y) && is_in_reach(stroke->to_x) &&
           is_in_reach(stroke->to_y) && stroke->diameter >= 0 && stroke->diameter <= LARGEST_DIAMETER;
}

static bool is_sound_swarm(const SlSwarm *swarm)
{
    return is_in_reach(swarm->x) && is_in_reach(swarm->y) && is_in_reach(swarm->radius) && swarm->radius >= 0 &&
           is_in_reach(swarm->strength) && swarm->species >= -1 && swarm->species < SL_MAX_SPECIES;
}

bool sl_journal_can_repeat(const SlCommand *command)
{
    switch (command->kind) {
    case SL_COMMAND_PAINT:
    case SL_COMMAND_BOX:
    case SL_COMMAND_FLOOD:
    case SL_COMMAND_HEAT:
    case SL_COMMAND_COOL:
    case SL_COMMAND_WIND: return is_sound_stroke(&command->stroke);
    case SL_COMMAND_FLING:
    case SL_COMMAND_GRAB:
        return is_sound_stroke(&command->stroke) && is_in_reach(command->vx) && is_in_reach(command->vy);
    case SL_COMMAND_SPAWN:
    case SL_COMMAND_REMOVE:
    case SL_COMMAND_PUSH:
    case SL_COMMAND_RECOUNT: return is_sound_swarm(&command->swarm);
    case SL_COMMAND_SET_RECIPE: return command->recipe;
    case SL_COMMAND_RESTART: return !command->state;
    default: return false;
    }
}

// Copies fields to `out` or, where that is NULL, from `in`, so that one list of them serves both ways.
typedef struct Copier {
    SlBuffer *out;
    SlReader *in;
} Copier;

static void copy_bytes(Copier copier, void *field, size_t size)
{
    if (copier.out) {
        sl_buffer_add(copier.out, field, size);
    } else {
        sl_reader_copy(copier.in, field, size);
    }
}

#define COPY(copier, field) copy_bytes(copier, &(field), sizeof(field))

static void copy_flag(Copier copier, bool *flag)
{
    uint8_t byte = *flag;
    COPY(copier, byte);
    *flag = byte != 0;
}

static void copy_stroke(Copier copier, SlStroke *stroke)
{
    COPY(copier, stroke->from_x);
    COPY(copier, stroke->from_y);
    COPY(copier, stroke->to_x);
    COPY(copier, stroke->to_y);
    COPY(copier, stroke->diameter);
    COPY(copier, stroke->material);
    copy_flag(copier, &stroke->replace);
}

static void copy_fields(Copier copier, SlCommand *command)
{
    switch (command->kind) {
    case SL_COMMAND_PAINT:
    case SL_COMMAND_BOX:
    case SL_COMMAND_FLOOD:
    case SL_COMMAND_HEAT:
    case SL_COMMAND_COOL:
    case SL_COMMAND_WIND: copy_stroke(copier, &command->stroke); break;
    case SL_COMMAND_FLING:
    case SL_COMMAND_GRAB:
        copy_stroke(copier, &command->stroke);
        COPY(copier, command->vx);
        COPY(copier, command->vy);
        break;
    case SL_COMMAND_SPAWN:
    case SL_COMMAND_REMOVE:
    case SL_COMMAND_PUSH:
    case SL_COMMAND_RECOUNT:
        COPY(copier, command->swarm.x);
        COPY(copier, command->swarm.y);
        COPY(copier, command->swarm.radius);
        COPY(copier, command->swarm.species);
        COPY(copier, command->swarm.count);
        COPY(copier, command->swarm.strength);
        break;
    case SL_COMMAND_RESTART:
        copy_flag(copier, &command->has_seed);
        COPY(copier, command->seed);
        break;
    default: break;
    }
}

static void put_recipe(const SlRecipe *recipe, const SlBuffer *packed_recipe, SlBuffer *bytes)
{
    SlBuffer packed = {0};
    SlPayload change = {0};
    sl_recipe_pack(recipe, &packed);
    bytes->failed |= packed.failed || !sl_bytes_describe(packed_recipe, &packed, &change);
    for (int i = 0; i < RECIPE_PARTS; i++) {
        sl_put_varint(bytes, change.parts[i].size);
        sl_buffer_add(bytes, change.parts[i].data, change.parts[i].size);
    }
    sl_payload_free(&change);
    sl_buffer_free(&packed);
}

void sl_journal_encode(const SlJournal *journal, const SlBuffer *packed_recipe, SlBuffer *bytes)
{
    for (int i = 0; i < journal->count; i++) {
        SlDeed deed = journal->items[i];
        // Like an undo, a saved world that was opened cannot be done again, and the frame has an exact state.
        if (deed.command.state) { deed.command = (SlCommand){.kind = SL_COMMAND_UNDO}; }
        sl_buffer_u8(bytes, deed.is_step ? STEP_CODE : FIRST_COMMAND_CODE + deed.command.kind);
        if (deed.is_step) { continue; }
        copy_fields((Copier){.out = bytes}, &deed.command);
        sl_buffer_u8(bytes, deed.command.recipe != NULL);
        if (deed.command.recipe) { put_recipe(deed.command.recipe, packed_recipe, bytes); }
    }
}

static const SlRecipe *take_recipe(SlReader *bytes, const SlBuffer *packed_recipe, SlError *err)
{
    SlParts change = {0};
    for (int i = 0; i < RECIPE_PARTS; i++) {
        const size_t size = sl_take_varint(bytes, bytes->left);
        const void *start = sl_reader_take(bytes, size);
        change.parts[i] = (SlReader){.next = start, .left = start ? size : 0};
    }
    SlBuffer packed = {0};
    const SlRecipe *recipe = NULL;
    if (sl_bytes_apply(packed_recipe, &change, &packed)) {
        recipe = sl_recipe_unpack(packed.data, packed.size, err);
    } else {
        sl_fail(err, "a recipe in the journal cannot be read");
    }
    sl_buffer_free(&packed);
    return recipe;
}

static bool take_command(SlReader *bytes, const SlBuffer *packed_recipe, SlCommand *command, SlError *err)
{
    copy_fields((Copier){.in = bytes}, command);
    if (sl_reader_u8(bytes)) {
        command->recipe = take_recipe(bytes, packed_recipe, err);
        if (!command->recipe) { return false; }
    }
    return (!bytes->failed && sl_journal_can_repeat(command)) ||
           sl_fail(err, "the journal holds an edit that cannot be done again");
}

bool sl_journal_decode(SlReader bytes, const SlBuffer *packed_recipe, SlJournal *journal, SlError *err)
{
    bool whole = true;
    while (whole && bytes.left > 0) {
        const int code = sl_reader_u8(&bytes);
        SlDeed deed = {.is_step = code == STEP_CODE};
        if (!deed.is_step) { deed.command.kind = (SlCommandKind)(code - FIRST_COMMAND_CODE); }
        whole = (deed.is_step || take_command(&bytes, packed_recipe, &deed.command, err)) &&
                (sl_journal_add(journal, &deed) || sl_fail(err, "not enough memory"));
        sl_recipe_release(deed.command.recipe);
    }
    return whole;
}
