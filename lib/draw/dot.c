#include "draw/dot.h"

#include "base/text.h"

/* XML has no way to write these. */
static bool is_noncharacter(const char *text) {
    return strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0;
}

void dot_put_text(buffer *out, const char *text, size_t most) {
    if (!*text)
        buffer_put(out, " "); /* Graphviz refuses an empty element */
    for (size_t count = 0; *text; text++) {
        unsigned char c = (unsigned char)*text;
        if (!continues_character(*text) && count++ == most) {
            buffer_put(out, "…");
            return;
        }
        if (c == '\\') {
            buffer_put(out, "\\\\"); /* as Graphviz reads \N and the like in every label */
        } else if (c < ' ' || c == 0x7f) {
            buffer_format(out, "\\\\x%02x", c);
        } else if (is_noncharacter(text)) {
            buffer_put(out, "\xef\xbf\xbd");
            text += 2;
        } else if (c == '<' || c == '>' || c == '&' || c == '"') {
            buffer_put(out, c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : "&quot;");
        } else {
            buffer_put_char(out, *text);
        }
    }
}

void dot_put_styled(buffer *out, const char *text, const char *colour, int points) {
    buffer_format(out, "<font color=\"%s\" point-size=\"%d\">", colour, points);
    dot_put_text(out, text, MAX_LABEL);
    buffer_put(out, "</font>");
}

void dot_begin(buffer *out, const char *name, const char *font) {
    buffer_format(out,
                  "digraph %s {\n"
                  "  graph [pad=0.15, fontname=\"%s\", fontsize=12, fontcolor=\"" INK "\"];\n"
                  "  node [fontname=\"%s\", color=\"" INK "\", fontcolor=\"" INK "\"];\n"
                  "  edge [fontname=\"%s\", color=\"" INK "\", fontcolor=\"" INK "\", "
                  "arrowhead=vee, arrowtail=vee, arrowsize=0.7];\n",
                  name, font, font, font);
}
