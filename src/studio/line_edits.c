// Edits to single lines of the recipe, on their way to the running world.
#include "recipe/edit.h"
#include "studio/state.h"
#include <string.h>

SlLineHints sl_line_hints(const SlStudio *studio, int species)
{
    const SlRecipe *recipe = studio->recipe;
    const double x = recipe->width / 2.0, y = recipe->height / 2.0, reach = SL_MIN(x, y) / 4;
    return (SlLineHints){recipe, species, studio->brush.material,
                         .place = {x - reach, y - reach, x + reach, y + reach}};
}

// The first message, without its file and line: a form shows neither.
static void tell_first(SlStudio *studio, const SlBuffer *messages)
{
    const char *text = messages->size > 0 ? messages->data : "There is not enough memory for that change";
    const int length = (int)strcspn(text, "\n");
    const char *cause = text;
    for (const char *at = text; at < text + length && cause == text; at++) {
        const size_t digits = strspn(at + 1, "0123456789");
        if (*at == ':' && digits > 0 && at[1 + digits] == ':') { cause = at + digits + 3; }
    }
    sl_studio_notify(studio, sl_message(SL_MESSAGE_REFUSAL, "%.*s", length - (int)(cause - text), cause));
}

// Returns whether any count changed.
static bool recount_species(SlStudio *studio, const SlRecipe *edited)
{
    bool any = false;
    for (int species = 0; species < edited->species_count; species++) {
        const int old = sl_recipe_find_species(studio->recipe, edited->species[species].name);
        const int count = sl_recipe_species_population(edited, species);
        if (count == (old < 0 ? 0 : sl_recipe_species_population(studio->recipe, old))) { continue; }
        sl_emit_command(studio, (SlCommand){SL_COMMAND_RECOUNT, .swarm = {.species = species, .count = count}});
        any = true;
    }
    return any;
}

bool sl_commit_lines(SlStudio *studio, SlRecipe *edited, bool done, SlBuffer *messages)
{
    if (!done) { tell_first(studio, messages); }
    sl_buffer_free(messages);
    if (!done) {
        sl_recipe_release(edited);
        return false;
    }
    const SlRecipe *old = studio->recipe;
    const bool restarts = old->width != edited->width || old->height != edited->height || old->cell != edited->cell;
    sl_edit_commit(studio, edited, true);
    const bool has_recounted = recount_species(studio, edited);
    studio->form.awaits_restart |= !restarts && !has_recounted && !sl_recipe_same_start(old, edited);
    return true;
}

void sl_add_line(SlStudio *studio, const SlLine *line)
{
    SlBuffer messages = {0};
    SlRecipe *edited = sl_edit_begin(studio);
    if (!edited) {
        sl_line_release(line);
        return;
    }
    const int index = sl_recipe_add_line(edited, line, &messages);
    if (sl_commit_lines(studio, edited, index >= 0, &messages)) { studio->form.line = index; }
}

void sl_add_usual_line(SlStudio *studio, const SlRecipeCommand *command, const SlLineHints *hints)
{
    SlBuffer text = {0};
    sl_write_usual_phrase(hints, &command->phrase, &text);
    sl_add_line(studio, text.failed ? NULL : sl_line_printf("%s", text.data));
    sl_buffer_free(&text);
}

void sl_change_line(SlStudio *studio, int index, const SlLine *line)
{
    SlBuffer messages = {0};
    SlRecipe *edited = sl_edit_begin(studio);
    if (!edited) {
        sl_line_release(line);
        return;
    }
    index = sl_recipe_change_line(edited, index, line, &messages);
    if (sl_commit_lines(studio, edited, index >= 0, &messages)) { studio->form.line = index; }
}

void sl_remove_line(SlStudio *studio, int index)
{
    SlBuffer messages = {0};
    SlRecipe *edited = sl_edit_begin(studio);
    if (edited && sl_commit_lines(studio, edited, sl_recipe_remove_line(edited, index, &messages), &messages)) {
        studio->form.line = SL_NO_LINE;
    }
}
