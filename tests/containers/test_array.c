#include "support/testing.h"

#include "containers/array.h"
#include "support/dice.h"
#include <limits.h>
#include <string.h>

typedef struct Pair {
    int key;
    double value;
} Pair;
typedef SL_ARRAY(Pair) Pairs;

TEST(random_additions_and_removals_match_a_plain_list)
{
    enum { TURNS = 3000 };
    Pairs pairs = {0};
    int keys[TURNS], count = 0;
    Dice dice = {5, 0};
    for (int turn = 0; turn < TURNS; turn++) {
        if (count > 0 && roll(&dice) % 3 == 0) {
            const int index = (int)(roll(&dice) % (uint32_t)count);
            SL_ARRAY_REMOVE(&pairs, index);
            memmove(keys + index, keys + index + 1, (size_t)(--count - index) * sizeof *keys);
        } else {
            assert_true(SL_ARRAY_ADD(&pairs, (Pair){turn, turn / 2.0}));
            keys[count++] = turn;
        }
    }
    Pairs copy = {0};
    assert_true(SL_ARRAY_APPEND(&copy, &pairs));
    assert_int_equal(copy.count, count);
    for (int i = 0; i < count; i++) {
        assert_true(copy.items[i].key == keys[i] && copy.items[i].value == keys[i] / 2.0);
    }
    SL_ARRAY_FREE(&pairs);
    SL_ARRAY_FREE(&copy);
}

TEST(an_array_can_be_given_one_of_its_own_items_while_it_moves)
{
    Pairs pairs = {0};
    SL_ARRAY_ADD(&pairs, (Pair){7, 1});
    for (int i = 0; i < 1000; i++) { SL_ARRAY_ADD(&pairs, pairs.items[i]); }
    assert_int_equal(pairs.items[1000].key, 7);
    SL_ARRAY_FREE(&pairs);
}

TEST(a_failure_keeps_the_items_and_is_remembered)
{
    Pairs pairs = {0};
    SL_ARRAY_ADD(&pairs, (Pair){7, 1});
    assert_null(SL_ARRAY_EXTEND(&pairs, INT_MAX));
    assert_false(SL_ARRAY_ADD(&pairs, (Pair){8, 1}));
    assert_true(pairs.failed && pairs.count == 1 && pairs.items[0].key == 7);
    SL_ARRAY_FREE(&pairs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_additions_and_removals_match_a_plain_list),
        cmocka_unit_test(an_array_can_be_given_one_of_its_own_items_while_it_moves),
        cmocka_unit_test(a_failure_keeps_the_items_and_is_remembered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
