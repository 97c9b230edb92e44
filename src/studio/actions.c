// The queue of actions, and edits to the recipe on their way into it.
#include "base/hash.h"
#include "studio/state.h"

void sl_emit(SlStudio *studio, SlAction action)
{
    if (SL_ARRAY_ADD(&studio->actions, action)) { sl_request_retain(&action.request); }
}

void sl_emit_command(SlStudio *studio, SlCommand command)
{
    sl_emit(studio, (SlAction){SL_ACTION_REQUEST, .request = {SL_REQUEST_COMMAND, .command = command}});
}

bool sl_studio_take_action(SlStudio *studio, SlAction *action)
{
    if (studio->actions_taken == studio->actions.count) {
        studio->actions_taken = studio->actions.count = 0;
        return false;
    }
    *action = studio->actions.items[studio->actions_taken++];
    return true;
}

void sl_checkpoint(SlStudio *studio)
{
    if (studio->checkpointed_gesture == studio->ui.gesture) { return; }
    studio->checkpointed_gesture = studio->ui.gesture;
    sl_emit_command(studio, (SlCommand){.kind = SL_COMMAND_CHECKPOINT});
}

void sl_drop_draft(SlStudio *studio)
{
    sl_recipe_release(studio->draft);
    studio->draft = NULL;
}

// One press can end the typing in a field and move a slider, and the second edit must not undo the first.
SlRecipe *sl_edit_begin(SlStudio *studio)
{
    SlRecipe *copy = sl_recipe_copy(studio->draft ? studio->draft : studio->recipe);
    if (!copy) {
        sl_studio_notify(studio, sl_message(SL_MESSAGE_REFUSAL, "There is not enough memory to edit the recipe"));
    }
    return copy;
}

bool sl_edit_commit(SlStudio *studio, SlRecipe *edited, bool done)
{
    if (!done) {
        sl_studio_notify(studio, sl_message(SL_MESSAGE_REFUSAL, "There is no room for that change to the recipe"));
        sl_recipe_release(edited);
        return false;
    }
    sl_checkpoint(studio);
    sl_emit_command(studio, (SlCommand){SL_COMMAND_SET_RECIPE, .recipe = edited});
    sl_drop_draft(studio);
    studio->draft = edited;
    return true;
}

const SlRecipe *sl_studio_recipe(const SlStudio *studio, const SlFrame *frame)
{
    return studio->draft ? studio->draft : frame->recipe;
}

static void adopt(SlStudio *studio, SlCommandKind kind, const SlRecipe *recipe, const SlFrame *saved)
{
    studio->ui.gesture++;
    if (kind == SL_COMMAND_RESTART) {
        studio->rules.has_core = false;
        studio->has_painted = false;
        studio->form = (SlFormState){SL_NO_LINE, .species = -1};
        studio->inspector.mode = SL_INSPECTOR_CLOSED;
    }
    sl_checkpoint(studio);
    const SlCommand command = {kind, .recipe = recipe, .state = saved ? &saved->state : NULL};
    sl_emit(studio, (SlAction){SL_ACTION_REQUEST, .request = {SL_REQUEST_COMMAND, command, .saved = saved}});
    sl_drop_draft(studio);
    studio->draft = sl_recipe_retain(recipe);
}

void sl_studio_adopt(SlStudio *studio, const SlRecipe *recipe, bool restart)
{
    adopt(studio, restart ? SL_COMMAND_RESTART : SL_COMMAND_SET_RECIPE, recipe, NULL);
}

void sl_studio_load(SlStudio *studio, const SlFrame *saved) { adopt(studio, SL_COMMAND_RESTART, saved->recipe, saved); }

uint64_t sl_fresh_seed(SlStudio *studio) { return sl_hash_word(studio->desc.seed, studio->draws++); }
