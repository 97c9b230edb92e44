#include "studio/sentences.h"
#include "text/words.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

// A key is a command, or COMMAND.CHOICE, or .CHOICE for that choice of any command. In a wording:
//   {0}  is the first argument          {0a}  with "a" or "an"       {0%}  as a percentage
//   {0+}  without its sign             {0~}  "now and then" if it is a small chance
//   {0?negative|positive}  picks by its sign                         [...]  is left out if its argument is
static const struct {
    const char *key, *wording;
} wordings[] = {
    {"window", "the world is {0} by {1} pixels"},
    {"friction", "friction takes {0%} of the speed[ of {1a}] each step"},
    {"particles", "{0}: {1} at the start[, {2}]"},
    {"rule", "{0a} {4?is drawn to|keeps away from} {1a} within {3}"},
    {"color", "{0} has the colour {1}"},
    {"let", "${0} is {1}"},
    {"seed", "the seed is {0}"},
    {"law", "the force law is {0}"},
    {"edges", "particles {0} at the edges"},
    {"cell", "a cell is {0} pixels wide"},
    {"capacity", "births stop at {0} particles"},
    {"fill", "{0} lies {1} at the start"},
    {"pour", "a spout of {0} {1}"},
    {"wind", "a fan {2}"},
    {"heater", "a heater at {0} °C {1}"},
    {"heat", "it is {0} °C {1} at the start"},
    {"ambient", "all cools toward {0} °C"},
    {"picture", "the cells start as the picture {0}"},
    {"cells", "the cells start as in {0}"},
    {"start", "the world starts from the moment in {0}"},
    {"view", "the world is seen from the {0}"},
    {"materials", "more materials come from {0}"},
    {"drag", "{1} takes {2%} of the speed of {0a}"},
    {"sense", "{0a} {3?seeks|avoids} {1} within {2}"},
    {"meet", "{0a} that meets {1} {2~}{3}"},
    {"stir", "{0a} stirs the air by {1%}"},
    {"touch", "{0a} that touches {1a} {3~}{4}"},
    {"when", "{0a} {1} {2~}{3}"},
    {"energy", "{0a} starts with {1} energy, and {2?gains|spends} {2+} a step"},
    {"swim", "{0a} swims at {1}, and wanders by {2}"},
    {"fall", "{0a} {1?rises|falls} by {1+}"},
    {"gene", "{0a} inherits {1}"},
    {"bond", "{0a} that has joined {1a} holds it at {2}"},
    {"gene.rule", "how strongly it reacts to {0a}"},
    {"gene.sense", "how strongly it reacts to {0}"},
    {"gene.swim", "how hard it swims"},
    {"gene.resist", "its resistance to {0a}"},
    {"gene.hue", "its family's colour"},
    {".die", "dies"},
    {".breed", "breeds"},
    {".become", "becomes {0a}"},
    {".make", "leaves {0}"},
    {".gain", "{0?loses|gains} {0+} energy"},
    {".feed", "feeds it {0%} of its energy"},
    {".join", "joins it"},
    {".older", "older than {0} steps"},
    {".above", "with {0} energy or more"},
    {".below", "with {0} energy or less"},
    {".loose", "that holds nobody"},
    {".hotter", "hotter than {0} °C"},
    {".colder", "colder than {0} °C"},
    {".rect", "in a box"},
    {".disc", "in a disc"},
    {".ring", "in a ring"},
    {".line", "along a line"},
};

static const double SMALL_CHANCE = 0.1;

typedef struct Writer {
    const SlLine *line;
    SlSentence sentence;
} Writer;

static void add_bytes(Writer *writer, const char *text, size_t length)
{
    char *end = writer->sentence.text + strlen(writer->sentence.text);
    snprintf(end, sizeof writer->sentence.text - (size_t)(end - writer->sentence.text), "%.*s", (int)length, text);
}

static void add(Writer *writer, const char *text) { add_bytes(writer, text, strlen(text)); }

static const char *find_wording(const char *command, const char *choice)
{
    char key[2 * SL_NAME_SIZE];
    snprintf(key, sizeof key, "%s%s%s", command, choice ? "." : "", choice ? choice : "");
    for (int i = 0; i < SL_COUNT_OF(wordings); i++) {
        if (strcmp(wordings[i].key, key) == 0) { return wordings[i].wording; }
    }
    return choice && *command ? find_wording("", choice) : NULL;
}

static void add_phrase(Writer *writer, const SlPhrase *phrase, const SlWord *words, const char *wording);

static void add_choices(Writer *writer, const SlWord *word)
{
    const SlLine *line = writer->line;
    const SlPhrase *phrase = &word->argument->choices[word->bits];
    const char *wording = find_wording(line->command->phrase.name, phrase->name);
    if (!wording) { add(writer, phrase->name); }
    add_phrase(writer, phrase, &line->words[word->inner], wording);
    if (!word->next) { return; }
    add(writer, line->words[word->next].next ? ", " : ", and ");
    add_choices(writer, &line->words[word->next]);
}

// `style` is what follows the argument's number in the wording.
static void add_word(Writer *writer, const SlWord *word, const char *style)
{
    if (!word->text) { return; }
    if (word->argument->kind == SL_ARG_CHOICE) {
        add_choices(writer, word);
    } else if (*style == '?') {
        const char *picked = (word->text[0] == '-' ? style : strchr(style, '|')) + 1;
        add_bytes(writer, picked, strcspn(picked, "|}"));
    } else if (*style == '~') {
        add(writer, !strchr(word->text, '$') && word->number < SMALL_CHANCE ? "now and then " : "");
    } else if (*style == '%' && word->is_valid && !strchr(word->text, '$')) {
        char percent[SL_NAME_SIZE];
        snprintf(percent, sizeof percent, "%.3g%%", 100 * word->number);
        add(writer, percent);
    } else {
        if (*style == 'a') { add(writer, strchr("aeiouAEIOU", word->text[0]) ? "an " : "a "); }
        add(writer, word->argument->kind == SL_ARG_FILE ? sl_path_name(word->text)
                                                        : word->text + (*style == '+' && word->text[0] == '-'));
    }
}

static void add_phrase(Writer *writer, const SlPhrase *phrase, const SlWord *words, const char *wording)
{
    const int count = sl_argument_count(phrase);
    for (int i = 0; !wording && i < count && words[i].text; i++) {
        add(writer, " ");
        add_word(writer, &words[i], "");
    }
    for (const char *at = wording; at && *at; at++) {
        const int index = *at == '{' || *at == '[' ? strchr(at, '{')[1] - '0' : 0;
        if (*at == '{') {
            if (index < count) { add_word(writer, &words[index], at + 2); }
            at += strcspn(at, "}");
        } else if (*at == '[' && (index >= count || !words[index].text)) {
            at += strcspn(at, "]");
        } else if (*at != '[' && *at != ']') {
            add_bytes(writer, at, 1);
        }
    }
}

SlSentence sl_sentence(const SlLine *line)
{
    Writer writer = {.line = line};
    const SlPhrase *phrase = &line->command->phrase;
    const char *wording = find_wording(phrase->name, NULL);
    const bool is_drain = strcmp(phrase->name, "pour") == 0 && strcmp(line->words[0].text, "empty") == 0;
    if (!wording) { snprintf(writer.sentence.text, sizeof writer.sentence.text, "%s:", line->command->help); }
    add_phrase(&writer, phrase, line->words, is_drain ? "a drain {1}" : wording);
    writer.sentence.text[0] = (char)toupper((unsigned char)writer.sentence.text[0]);
    sl_text_make_printable(writer.sentence.text, false);
    return writer.sentence;
}

SlSentence sl_trait_title(const SlRecipe *recipe, SlTrait trait)
{
    static const char *const titles[] = {[SL_TRAIT_RULE] = "Reaction to",
                                         [SL_TRAIT_SENSE] = "Reaction to",
                                         [SL_TRAIT_SWIM] = "Swimming",
                                         [SL_TRAIT_RESIST] = "Resistance to",
                                         [SL_TRAIT_HUE] = "Family"};
    const SlTraitName name = sl_trait_name(recipe, trait, ' ');
    SlSentence title;
    snprintf(title.text, sizeof title.text, "%s%s", titles[trait.kind], name.text + strcspn(name.text, " "));
    return title;
}
