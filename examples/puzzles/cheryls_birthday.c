/* Cheryl's birthday is one of ten dates. She tells Albert the month, and Bernard the day. */
#include "puzzle.h"

static gmc_term month, day;

static gmc_term date(const char *month_name, int day_number) {
    return apply(GMC_TERM_AND, apply(GMC_TERM_EQUAL, month, symbol(month_name)),
                 apply(GMC_TERM_EQUAL, day, integer(day_number)));
}

int main(void) {
    puzzle_begin();
    month = one_of("month", (const char *[]){"May", "June", "July", "August"}, 4);
    day = number("day", 14, 19);
    const gmc_term dates[] = {date("May", 15),   date("May", 16),    date("May", 19),
                              date("June", 17),  date("June", 18),   date("July", 14),
                              date("July", 16),  date("August", 14), date("August", 15),
                              date("August", 17)};
    given(apply_all(GMC_TERM_OR, dates, sizeof dates / sizeof *dates));
    agent("albert", &month, 1);
    agent("bernard", &day, 1);

    /* Albert: "I can't tell the date, and I am sure that you can't." */
    announce("~certain(albert) & K{albert} ~certain(bernard)");
    announce("certain(bernard)"); /* Bernard: "Now I can." */
    announce("certain(albert)");  /* Albert: "Now I can too." */
    expect_answer("month = July, day = 16");
    return puzzle_end();
}
