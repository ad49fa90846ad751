/* Four children come in from the garden. Each sees every forehead but their own. Their father says
 * that someone is muddy, and asks again and again who knows whether they are. */
#include "puzzle.h"

static const char NOBODY_KNOWS[] = "~Kw{ann} ann_muddy & ~Kw{bob} bob_muddy &"
                                   "~Kw{cat} cat_muddy & ~Kw{dan} dan_muddy";

int main(void) {
    puzzle_begin();
    gmc_term ann = fact("ann_muddy"), bob = fact("bob_muddy");
    gmc_term cat = fact("cat_muddy"), dan = fact("dan_muddy");
    agent("ann", (gmc_term[]){bob, cat, dan}, 3);
    agent("bob", (gmc_term[]){ann, cat, dan}, 3);
    agent("cat", (gmc_term[]){ann, bob, dan}, 3);
    agent("dan", (gmc_term[]){ann, bob, cat}, 3);

    expect("At first nobody knows", NOBODY_KNOWS);
    announce("ann_muddy | bob_muddy | cat_muddy | dan_muddy");
    announce(NOBODY_KNOWS);
    announce(NOBODY_KNOWS);
    expect("After two silences, Ann knows if she is one of three muddy children",
           "ann_muddy & bob_muddy & cat_muddy & ~dan_muddy -> K{ann} ann_muddy");
    announce(NOBODY_KNOWS);
    expect("After three, it is common knowledge that all are muddy",
           "C{ann,bob,cat,dan} (ann_muddy & bob_muddy & cat_muddy & dan_muddy)");
    return puzzle_end();
}
