// The manual and the help keep up with the tables.
#include "app/config.h"
#include "app/options.h"
#include "recipe/generator.h"
#include "recipe/language.h"
#include "support/testing.h"

// A table in Markdown needs a backslash before each '|' of a name.
static void assert_page_lists(const char *path, const char *(*name_of)(int index))
{
    SlBuffer page = {0}, name = {0};
    SlError err;
    require(sl_file_read(path, SL_MAX_RECIPE_BYTES, &page, &err) && name_of(0));
    for (int i = 0; name_of(i); i++) {
        sl_buffer_truncate(&name, 0);
        sl_buffer_printf(&name, "`");
        for (const char *at = name_of(i); *at; at++) { sl_buffer_printf(&name, "%s%c", *at == '|' ? "\\" : "", *at); }
        if (!text_contains(page.data, name.data)) { fail_msg("%s does not mention %s", path, name_of(i)); }
    }
    sl_buffer_free(&page);
    sl_buffer_free(&name);
}

TEST(the_docs_mention_every_entry_of_the_tables)
{
    assert_page_lists(SL_SOURCE_DIR "/docs/recipes.md", sl_command_syntax);
    assert_page_lists(SL_SOURCE_DIR "/docs/recipes.md", sl_palette_name);
    assert_page_lists(SL_SOURCE_DIR "/docs/command-line.md", sl_option_name);
    assert_page_lists(SL_SOURCE_DIR "/docs/command-line.md", sl_config_key);
    assert_page_lists(SL_SOURCE_DIR "/docs/discovery.md", sl_generator_name);
}

TEST(the_help_mentions_every_option)
{
    char help[8192] = "";
    FILE *file = fmemopen(help, sizeof help, "w");
    require(file);
    sl_options_print_help(file);
    fclose(file);
    for (int i = 0; sl_option_name(i); i++) { assert_contains(help, sl_option_name(i)); }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_docs_mention_every_entry_of_the_tables),
        cmocka_unit_test(the_help_mentions_every_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
