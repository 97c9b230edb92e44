#include "support/testing.h"

#include "containers/sections.h"

static SlBuffer two_sections(void)
{
    SlBuffer bytes = {0};
    const size_t body = sl_section_begin(&bytes, "first.one");
    sl_buffer_u32(&bytes, 7);
    sl_section_end(&bytes, body);
    sl_section_add(&bytes, "empty", NULL, 0);
    return bytes;
}

static bool opens(SlSections *sections, const SlBuffer *bytes, size_t size)
{
    return sl_sections_open(sections, &(SlReader){bytes->data, size, false});
}

TEST(sections_are_found_by_tag_and_those_left_over_are_named)
{
    SlBuffer bytes = two_sections();
    SlSections sections;
    assert_true(opens(&sections, &bytes, bytes.size));
    assert_null(sl_sections_take(&sections, "first"));
    assert_int_equal(sl_sections_take(&sections, "empty")->left, 0);
    assert_string_equal(sl_sections_untaken(&sections), "first.one");
    SlReader *first = sl_sections_take(&sections, "first.one");
    assert_null(sl_sections_untaken(&sections));
    assert_false(sl_sections_were_read_exactly(&sections));
    assert_int_equal(sl_reader_u32(first), 7);
    assert_true(sl_sections_were_read_exactly(&sections));
    sl_reader_u8(first);
    assert_false(sl_sections_were_read_exactly(&sections));
    sl_buffer_free(&bytes);
}

TEST(a_cut_section_a_repeated_tag_and_a_tag_that_is_not_text_are_refused)
{
    enum { FIRST_SIZE = 1 + 9 + 8 + 4 };
    SlBuffer bytes = two_sections();
    SlSections sections;
    for (size_t size = 1; size < bytes.size; size++) {
        assert_int_equal(opens(&sections, &bytes, size), size == FIRST_SIZE);
    }
    bytes.data[1] = '\033';
    assert_false(opens(&sections, &bytes, bytes.size));
    bytes.data[1] = 'f';
    sl_section_add(&bytes, "empty", NULL, 0);
    assert_false(opens(&sections, &bytes, bytes.size));
    sl_buffer_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_are_found_by_tag_and_those_left_over_are_named),
        cmocka_unit_test(a_cut_section_a_repeated_tag_and_a_tag_that_is_not_text_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
