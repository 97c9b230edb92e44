// A line of the recipe as a sentence that opens into a form. The form's rows come from the language's table.
#include "studio/sentences.h"
#include "studio/state.h"
#include "text/value.h"
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { CONTROL_WIDTH = 104, SENTENCE_INSET = 7, WIDEST_SLIDER_RANGE = 256, TALLEST_TEXT = 120 };

typedef struct Form {
    SlStudio *studio;
    SlRect *column;
    int index;
    const SlLine *line;
} Form;

static SlLineHints hints_for(const Form *form)
{
    const SlRecipe *recipe = form->studio->recipe;
    SlLineHints hints = sl_line_hints(form->studio, sl_line_species(recipe, form->line));
    SlShape shape;
    if (sl_line_shape(recipe, form->line, &shape)) {
        hints.place = sl_shape_bounds(&shape, recipe->width, recipe->height);
    }
    return hints;
}

static void set_word(const Form *form, int word, const char *text)
{
    const bool is_cleared = !*text && (form->line->words[word].argument->flags & SL_OPTIONAL);
    // A field above may have changed this line already in this pass.
    const SlDocument *newest = &sl_studio_recipe(form->studio, form->studio->scene.frame)->document;
    const SlLine *line = newest->lines.items[SL_MIN(form->index, newest->lines.count - 1)];
    if (line->command != form->line->command || line->word_count != form->line->word_count) { return; }
    sl_change_line(form->studio, form->index,
                   is_cleared ? sl_line_with_phrase(line, word, "") : sl_line_with_word(line, word, text));
}

// Returns the place for the control.
static SlRect labelled_row(const Form *form, const char *label)
{
    SlUi *ui = &form->studio->ui;
    SlRect text = {form->column->x, 0, form->column->width - CONTROL_WIDTH - SL_GAP, TALLEST_TEXT};
    text.height = sl_paragraph_height(ui, text, SL_TEXT_SMALL, label);
    SlRect row = sl_cut_row(form->column, fmaxf(text.height, SL_ROW_HEIGHT));
    text.y = row.y + (row.height - text.height) / 2;
    sl_draw_paragraph(ui, text, SL_TEXT_SMALL, SL_COLOR_DIM, label);
    return sl_rect_centered(sl_cut_right(&row, CONTROL_WIDTH), CONTROL_WIDTH, SL_ROW_HEIGHT);
}

static void text_control(const Form *form, SlRect rect, int index)
{
    const SlWord *word = &form->line->words[index];
    char text[SL_TYPED_SIZE];
    snprintf(text, sizeof text, "%s", word->text ? word->text : "");
    if (sl_text_field(&form->studio->ui, rect, (SlTextField){.hint = "None"}, text, sizeof text)) {
        set_word(form, index, text);
    }
}

static void number_control(const Form *form, SlRect rect, int index)
{
    const SlWord *word = &form->line->words[index];
    const SlArgument *argument = word->argument;
    const bool is_lopsided = argument->low < 0 && argument->low != -argument->high;
    if (argument->high - argument->low > WIDEST_SLIDER_RANGE || is_lopsided ||
        (word->text && strchr(word->text, '$'))) {
        text_control(form, rect, index);
        return;
    }
    SlLabel typed = {""};
    const SlSlider slider = {"",
                             .low = (float)argument->low,
                             .high = (float)argument->high,
                             .power = argument->high > 1 ? 4 : 2,
                             .whole = argument->kind == SL_ARG_WHOLE,
                             .word = &typed};
    float value = (float)word->number;
    if (sl_slider(&form->studio->ui, rect, slider, &value)) { set_word(form, index, sl_float_text(value).text); }
    if (typed.text[0]) { set_word(form, index, typed.text); }
}

static int find_item(const SlMenuItems *list, const char *label)
{
    int index = list->count - 1;
    while (index >= 0 && strcasecmp(list->items[index].label, label) != 0) { index--; }
    return index;
}

// For a species or a material.
static void name_control(const Form *form, SlRect rect, int index)
{
    const SlRecipe *recipe = form->studio->recipe;
    const SlWord *word = &form->line->words[index];
    SlMenuItems list = {.count = 0};
    for (int i = 0; word->argument->kind == SL_ARG_SPECIES && i < recipe->species_count; i++) {
        sl_menu_add(&list, recipe->species[i].name)->swatch = sl_species_color(form->studio, i);
    }
    for (int id = 0; word->argument->kind != SL_ARG_SPECIES && id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(recipe->materials, id);
        if (info) { sl_menu_add(&list, info->name)->swatch = sl_opaque(info->color); }
    }
    if (word->argument->flags & SL_OR_ANY) { sl_menu_add(&list, "any"); }
    const char *name = word->text ? word->text : "all";
    const int picked = sl_drop_down(&form->studio->ui, rect, &list, find_item(&list, name), name);
    if (picked >= 0) { set_word(form, index, list.items[picked].label); }
}

static bool is_chosen_already(const SlLine *line, const SlArgument *argument, int choice)
{
    for (const SlWord *word = line->words; word < line->words + line->word_count; word++) {
        if (word->argument == argument && word->text && word->bits == (uint64_t)choice) { return true; }
    }
    return false;
}

static void list_choices(const Form *form, const SlWord *word, SlMenuItems *list)
{
    for (int i = 0; word->argument->choices[i].name; i++) {
        sl_menu_add(list, word->argument->choices[i].name)->disabled =
            (word->argument->flags & SL_REPEATED) && is_chosen_already(form->line, word->argument, i);
    }
}

typedef const SlLine *Splice(const SlLine *line, int word, const char *text);

// Nothing is put where `choice` is past the last.
static void put_choice(const Form *form, int index, int choice, Splice *splice)
{
    const SlPhrase *phrase = &form->line->words[index].argument->choices[choice];
    const SlLineHints hints = hints_for(form);
    SlBuffer text = {0};
    if (phrase->name) { sl_write_usual_phrase(&hints, phrase, &text); }
    sl_change_line(form->studio, form->index,
                   text.failed ? NULL : splice(form->line, index, text.size ? text.data : ""));
    sl_buffer_free(&text);
}

static void phrase_rows(const Form *form, const SlPhrase *phrase, int first);

static void choice_rows(const Form *form, SlRect rect, int index, bool has_siblings)
{
    SlUi *ui = &form->studio->ui;
    const SlWord *word = &form->line->words[index];
    SlMenuItems list = {.count = 0};
    list_choices(form, word, &list);
    if (has_siblings || (word->argument->flags & SL_OPTIONAL)) { sl_menu_add(&list, "(none)"); }
    const int picked = sl_drop_down(ui, rect, &list, word->text ? (int)word->bits : list.count - 1, NULL);
    if (picked >= 0) { put_choice(form, index, picked, sl_line_with_phrase); }
    if (word->inner) { phrase_rows(form, &word->argument->choices[word->bits], word->inner); }
    if (word->next) {
        choice_rows(form, labelled_row(form, "And"), word->next, true);
    } else if (word->argument->flags & SL_REPEATED) {
        list.count = 0;
        list_choices(form, word, &list);
        const int added = sl_menu(ui, labelled_row(form, ""), (SlButton){"And also", .icon = SL_ICON_PLUS}, &list, -1);
        if (added >= 0) { put_choice(form, index, added, sl_line_with_phrase_after); }
    }
}

static void phrase_rows(const Form *form, const SlPhrase *phrase, int first)
{
    for (int index = first; index < first + sl_argument_count(phrase); index++) {
        const SlWord *word = &form->line->words[index];
        const SlRect rect = labelled_row(form, word->argument->help ? word->argument->help : word->argument->name);
        switch (word->argument->kind) {
        case SL_ARG_NUMBER:
        case SL_ARG_WHOLE: number_control(form, rect, index); break;
        case SL_ARG_SPECIES:
        case SL_ARG_MATERIAL: name_control(form, rect, index); break;
        case SL_ARG_CHOICE: choice_rows(form, rect, index, word->next != 0); break;
        default: text_control(form, rect, index);
        }
        // What follows could not be told from it.
        if (!word->text) { break; }
    }
}

static void fill_form(SlStudio *studio, SlRect *column, int index)
{
    SlUi *ui = &studio->ui;
    const SlLine *line = studio->recipe->document.lines.items[index];
    SlRect inside = sl_rect_inset(*column, SENTENCE_INSET, 0);
    ui->disabled = studio->scene.status.is_replay;
    phrase_rows(&(Form){studio, &inside, index, line}, &line->command->phrase, 0);
    SlRect row = sl_cut_row(&inside, SL_ROW_HEIGHT);
    const SlButton remove = {"Remove", SL_ICON_CLOSE, .disabled = line->command == sl_find_command("window")};
    if (sl_button(ui, sl_cut_right(&row, CONTROL_WIDTH), remove)) { sl_remove_line(studio, index); }
    if (studio->form.awaits_restart) {
        const SlButton restart = {"Restart to see", SL_ICON_RESTART, .tint = SL_COLOR_ACCENT,
                                  .tip = "This line acts when the world starts"};
        sl_control_button(studio, sl_cut_left(&row, row.width - SL_GAP), restart, SL_CONTROL_RESTART, 0);
    }
    ui->disabled = false;
    sl_cut_top(column, inside.y - column->y + SL_GAP);
}

void sl_line_card(SlStudio *studio, SlRect *column, int index)
{
    SlUi *ui = &studio->ui;
    const SlLine *line = studio->recipe->document.lines.items[index];
    const SlSentence sentence = sl_sentence(line);
    const bool is_open = studio->form.line == index;
    SlRect text =
        sl_rect_inset((SlRect){column->x, column->y, column->width, TALLEST_TEXT}, SENTENCE_INSET, SL_GAP + 1);
    const SlRect card =
        sl_cut_row(column, sl_paragraph_height(ui, text, SL_TEXT_SMALL, sentence.text) + 2 * SL_GAP + 2);
    const SlLabel spelling = sl_label("%.*s", line->length, line->text);
    if (sl_button(ui, card, (SlButton){.chosen = is_open, .tip = spelling.text})) {
        studio->form.line = is_open ? SL_NO_LINE : index;
    }
    sl_draw_paragraph(ui, text, SL_TEXT_SMALL, SL_COLOR_TEXT, sentence.text);
    if (is_open) { fill_form(studio, column, index); }
}

int sl_line_species(const SlRecipe *recipe, const SlLine *line)
{
    const int word = line->command ? sl_phrase_find_kind(&line->command->phrase, SL_ARG_SPECIES) : -1;
    return word >= 0 && line->words[word].text ? sl_recipe_find_species(recipe, line->words[word].text) : -1;
}

const SlRecipeCommand *sl_command_menu(SlStudio *studio, SlRect rect, SlButton button, SlCommandFilter *offers)
{
    SlMenuItems list = {.count = 0};
    const SlRecipeCommand *commands[SL_MAX_COMMANDS];
    for (const SlRecipeCommand *command = sl_recipe_commands; command < sl_recipe_commands + sl_recipe_command_count;
         command++) {
        if (!offers(studio->recipe, command)) { continue; }
        commands[list.count] = command;
        sl_menu_add(&list, command->help);
    }
    button.disabled |= studio->scene.status.is_replay;
    const int picked = sl_menu(&studio->ui, rect, button, &list, -1);
    return picked < 0 ? NULL : commands[picked];
}
