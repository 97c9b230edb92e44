// The manual and the help keep up with the tables.
#include "cli/config.h"
#include "cli/options.h"
#include "recipe/generator.h"
#include "recipe/language.h"
#include "support/testing.h"
#include <math.h>

// A table in Markdown needs a backslash before each '|' of a name.
static void assert_page_lists(const char *path, const char *(*name_of)(int index))
{
    SlBuffer page = {0}, name = {0};
    SlError err;
    require(sl_buffer_add_file(&page, path, SL_MAX_RECIPE_BYTES, &err) && name_of(0));
    for (int i = 0; name_of(i); i++) {
        sl_buffer_truncate(&name, 0);
        sl_buffer_printf(&name, "`");
        for (const char *at = name_of(i); *at; at++) { sl_buffer_printf(&name, "%s%c", *at == '|' ? "\\" : "", *at); }
        if (!text_contains(page.data, name.data)) { fail_msg("%s does not mention %s", path, name_of(i)); }
    }
    sl_buffer_free(&page);
    sl_buffer_free(&name);
}

static const char *command_syntax(int command)
{
    static SlSyntax syntax;
    if (command == sl_recipe_command_count) { return NULL; }
    syntax = sl_syntax(&sl_recipe_commands[command].phrase);
    return syntax.text;
}

// As the manual writes a limit: "0.25", "128" or "32,768".
static void assert_gives_number(const char *page, double number)
{
    char plain[32];
    SlBuffer grouped = {0};
    const int length = snprintf(plain, sizeof plain, "%.10g", fabs(number));
    for (int i = 0; i < length; i++) {
        sl_buffer_printf(&grouped, "%s%c", i > 0 && !strpbrk(plain, ".e") && (length - i) % 3 == 0 ? "," : "",
                         plain[i]);
    }
    if (!text_contains(page, grouped.data)) { fail_msg("the manual does not give the limit %s", grouped.data); }
    sl_buffer_free(&grouped);
}

static void assert_explains_arguments(const char *page, const SlPhrase *phrase)
{
    for (const SlArgument *argument = phrase->arguments; argument && argument->name; argument++) {
        require(argument->help && argument->low <= argument->high);
        assert_gives_number(page, argument->low);
        assert_gives_number(page, argument->high);
        for (const SlPhrase *choice = argument->choices; choice && choice->name; choice++) {
            if (!text_contains(page, sl_syntax(choice).text)) {
                fail_msg("the manual lacks %s", sl_syntax(choice).text);
            }
            assert_explains_arguments(page, choice);
        }
    }
}

TEST(the_manual_gives_every_choice_and_limit_of_the_recipe_language)
{
    SlBuffer page = {0};
    SlError err;
    require(sl_buffer_add_file(&page, SL_SOURCE_DIR "/docs/recipes.md", SL_MAX_RECIPE_BYTES, &err));
    for (int i = 0; i < sl_recipe_command_count; i++) {
        require(sl_recipe_commands[i].help);
        assert_explains_arguments(page.data, &sl_recipe_commands[i].phrase);
    }
    sl_buffer_free(&page);
}

TEST(the_docs_mention_every_entry_of_the_tables)
{
    assert_page_lists(SL_SOURCE_DIR "/docs/recipes.md", command_syntax);
    assert_page_lists(SL_SOURCE_DIR "/docs/command-line.md", sl_option_name);
    assert_page_lists(SL_SOURCE_DIR "/docs/command-line.md", sl_config_key);
    assert_page_lists(SL_SOURCE_DIR "/docs/discovery.md", sl_generator_name);
}

TEST(the_help_mentions_every_option)
{
    char help[8192] = "";
    FILE *file = fopen(scratch_path("help.txt").text, "w+");
    require(file);
    sl_options_print_help(file);
    rewind(file);
    require(fread(help, 1, sizeof help - 1, file) > 0);
    fclose(file);
    for (int i = 0; sl_option_name(i); i++) { assert_contains(help, sl_option_name(i)); }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_docs_mention_every_entry_of_the_tables),
        cmocka_unit_test(the_manual_gives_every_choice_and_limit_of_the_recipe_language),
        cmocka_unit_test(the_help_mentions_every_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
