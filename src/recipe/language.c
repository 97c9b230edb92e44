#include "recipe/language.h"
#include "recipe/recipe.h"
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

const SlRecipeCommand *sl_find_command(const char *name)
{
    for (int i = 0; i < sl_recipe_command_count; i++) {
        if (strcasecmp(name, sl_recipe_commands[i].phrase.name) == 0) { return &sl_recipe_commands[i]; }
    }
    return NULL;
}

int sl_argument_count(const SlPhrase *phrase)
{
    int count = 0;
    while (phrase->arguments && phrase->arguments[count].name) { count++; }
    return count;
}

static const SlArgument *find_argument(const SlPhrase *phrase, const char *name)
{
    for (const SlArgument *argument = phrase->arguments; argument && argument->name; argument++) {
        if (strcmp(argument->name, name) == 0) { return argument; }
        for (const SlPhrase *choice = argument->choices; choice && choice->name; choice++) {
            const SlArgument *inner = find_argument(choice, name);
            if (inner) { return inner; }
        }
    }
    return NULL;
}

const SlArgument *sl_argument(const char *command, const char *name)
{
    const SlArgument *argument = find_argument(&sl_find_command(command)->phrase, name);
    assert(argument);
    return argument;
}

int sl_choice_names(const SlArgument *argument, const char *names[SL_MAX_CHOICES])
{
    int count = 0;
    for (const SlPhrase *phrase = argument->choices; phrase->name; phrase++) { names[count++] = phrase->name; }
    return count;
}

SlSyntax sl_syntax(const SlPhrase *phrase)
{
    SlSyntax syntax;
    snprintf(syntax.text, sizeof syntax.text, "%s", phrase->name);
    for (const SlArgument *argument = phrase->arguments; argument && argument->name; argument++) {
        const size_t used = strlen(syntax.text);
        snprintf(syntax.text + used, sizeof syntax.text - used, argument->flags & SL_OPTIONAL ? " [%s%s]" : " %s%s",
                 argument->name, argument->flags & SL_REPEATED ? "..." : "");
    }
    return syntax;
}

const char *sl_law_name(SlForceLaw law) { return sl_argument("law", "NAME")->choices[law].name; }

const char *sl_palette_name(int palette) { return sl_argument("palette", "NAME")->choices[palette].name; }
