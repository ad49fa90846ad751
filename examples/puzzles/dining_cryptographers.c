/* Three cryptographers learn that their dinner is paid for, by one of them or by their agency. Each
 * pair tosses a coin in secret. Each diner says whether their two coins differ, but lies if they
 * paid. That tells them all whether the agency paid, and gives no diner away. */
#include "puzzle.h"

int main(void) {
    puzzle_begin();
    gmc_term agency = fact("agency_paid");
    gmc_term ann = fact("ann_paid"), bob = fact("bob_paid"), cat = fact("cat_paid");
    gmc_term ann_bob = fact("ann_bob_heads"), bob_cat = fact("bob_cat_heads");
    gmc_term cat_ann = fact("cat_ann_heads");

    gmc_term payers[] = {agency, ann, bob, cat};
    for (size_t i = 0; i < 4; i++)
        payers[i] = apply_all(GMC_TERM_TO_INTEGER, &payers[i], 1);
    given(apply(GMC_TERM_EQUAL, apply_all(GMC_TERM_ADD, payers, 4), integer(1)));

    const gmc_term sees[][3] = {
        {ann, ann_bob, cat_ann}, {bob, ann_bob, bob_cat}, {cat, bob_cat, cat_ann}};
    const char *const diners[] = {"ann", "bob", "cat"};
    const char *const words[] = {"ann_says_differ", "bob_says_differ", "cat_says_differ"};
    for (size_t i = 0; i < 3; i++) {
        agent(diners[i], sees[i], 3);
        letter(words[i], apply_all(GMC_TERM_XOR, sees[i], 3));
    }

    expect("At first only a payer knows whether the agency paid",
           "Kw{ann} agency_paid <-> ann_paid");
    for (size_t i = 0; i < 3; i++)
        announce_whether(words[i]);
    expect("Afterwards that is common knowledge",
           "C{ann,bob,cat} agency_paid | C{ann,bob,cat} ~agency_paid");
    expect("No diner can name another as the payer",
           "~K{ann} bob_paid & ~K{ann} cat_paid & ~K{bob} ann_paid & ~K{bob} cat_paid &"
           "~K{cat} ann_paid & ~K{cat} bob_paid");
    expect("Two of them together can", "cat_paid -> D{ann,bob} cat_paid");
    return puzzle_end();
}
