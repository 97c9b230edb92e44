// Copying and pasting recipes, cells and text.
#include "input/stamp.h"
#include "window/desktop.h"
#include "window/host_state.h"

void sl_host_copy_recipe(SlWindowHost *window, const SlFrame *frame, bool only_rules)
{
    SlBuffer text = {0};
    const SlRecipe *recipe = sl_frame_seeded_recipe(frame);
    if (recipe) { (only_rules ? sl_recipe_write_rules : sl_recipe_write)(recipe, &text); }
    sl_recipe_release(recipe);
    const bool has_text = text.size > 0 && !text.failed;
    if (has_text) { sl_desktop_copy(text.data); }
    const char *done = only_rules ? "Copied the rules"
                       : frame->recipe->start
                           ? "Copied the recipe, but not the file of its start. To share that too, save a picture"
                           : "Copied the recipe";
    sl_studio_notify(window->studio, has_text ? sl_message(SL_MESSAGE_PLAIN, "%s", done)
                                              : sl_message(SL_MESSAGE_REFUSAL, "Nothing was copied"));
    sl_buffer_free(&text);
}

// A copied recipe names the seed in force, which the running one may have left to chance.
bool sl_starts_alike(const SlFrame *frame, const SlRecipe *pasted)
{
    const SlRecipe *seeded = sl_frame_seeded_recipe(frame);
    const bool alike = sl_recipe_same_start(frame->recipe, pasted) || (seeded && sl_recipe_same_start(seeded, pasted));
    sl_recipe_release(seeded);
    return alike;
}

void sl_host_copy_stamp(SlWindowHost *window)
{
    SlBuffer text = {0};
    sl_studio_write_stamp(window->studio, &text);
    if (!text.failed) { sl_desktop_copy(text.data); }
    sl_studio_notify(window->studio, text.failed ? sl_message(SL_MESSAGE_REFUSAL, "Nothing was copied")
                                                 : sl_message(SL_MESSAGE_PLAIN, "Copied the cells"));
    sl_buffer_free(&text);
}

// Frees the text.
static void paste_stamp(SlWindowHost *window, SlBuffer *text)
{
    SlBuffer messages = {0};
    if (!sl_studio_take_stamp(window->studio, text, "clipboard", &messages)) {
        sl_studio_notify(window->studio,
                         sl_summarise(SL_MESSAGE_REFUSAL, "Those cells cannot be pasted.", "", &messages));
    }
    sl_buffer_free(&messages);
    sl_buffer_free(text);
}

void sl_host_paste(SlWindowHost *window, const SlFrame *frame)
{
    SlBuffer text = {0}, messages = {0};
    sl_desktop_paste(&text);
    if (text.size > 0 && sl_is_stamp_text(text.data)) {
        paste_stamp(window, &text);
        return;
    }
    const SlRecipe *in_force = sl_studio_recipe(window->studio, frame);
    const SlRecipe *pasted = text.size > 0 ? sl_recipe_paste(in_force, text.data, text.size, &messages) : NULL;
    if (pasted) {
        sl_studio_adopt(window->studio, pasted, !sl_starts_alike(frame, pasted));
        sl_studio_notify(window->studio, sl_summarise(SL_MESSAGE_PLAIN, "Pasted", "", &messages));
    } else {
        const char *heading =
            text.size > 0 ? "The clipboard holds no recipe, so nothing changed." : "The clipboard holds no text.";
        sl_studio_notify(window->studio, sl_summarise(SL_MESSAGE_REFUSAL, heading, "", &messages));
    }
    sl_recipe_release(pasted);
    sl_buffer_free(&text);
    sl_buffer_free(&messages);
}

void sl_host_paste_text(SlWindowHost *window)
{
    SlBuffer text = {0};
    sl_desktop_paste(&text);
    if (text.size > 0) { sl_studio_type(window->studio, text.data); }
    sl_buffer_free(&text);
}
