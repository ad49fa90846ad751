/* Two numbers x and y are chosen, with 1 < x < y and x + y <= 100. Sam is told their sum, and Pat
 * their product. From what the two then say, we can tell the numbers. */
#include "puzzle.h"

int main(void) {
    puzzle_begin();
    gmc_term x = number("x", 2, 49), y = number("y", 3, 98);
    gmc_term sum = number("sum", 5, 100), product = number("product", 6, 2500);
    given(apply(GMC_TERM_LESS, x, y));
    given(apply(GMC_TERM_EQUAL, sum, apply(GMC_TERM_ADD, x, y)));
    given(apply(GMC_TERM_EQUAL, product, apply(GMC_TERM_MULTIPLY, x, y)));
    agent("sam", &sum, 1);
    agent("pat", &product, 1);

    announce("K{sam} ~certain(pat)"); /* Pat: "I don't know them." Sam: "I knew that." */
    announce("certain(pat)");         /* Pat: "Then I do know them." */
    announce("certain(sam)");         /* Sam: "Then so do I." */
    expect_answer("x = 4, y = 13, sum = 17, product = 52");
    return puzzle_end();
}
