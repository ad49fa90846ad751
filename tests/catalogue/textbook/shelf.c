#include "textbook.h"

static const textbook *const FAMILIES[] = {
    CLASSICAL_BOOKS,    DYNAMIC_BOOKS, EPISTEMIC_BOOKS, CONSTRUCTIVE_BOOKS, TEMPORAL_BOOKS,
    HIGHER_ORDER_BOOKS, NULL,
};

const textbook *textbook_at(size_t index) {
    for (const textbook *const *family = FAMILIES; *family; family++)
        for (const textbook *book = *family; book->logic; book++)
            if (index-- == 0)
                return book;
    return NULL;
}

const textbook *textbook_of(const char *logic) {
    const textbook *book;
    for (size_t i = 0; (book = textbook_at(i)) && strcmp(book->logic, logic) != 0;)
        i++;
    return book;
}
