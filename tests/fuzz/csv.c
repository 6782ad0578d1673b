/* Whatever the text and the delimiter, rows move forward and cells lie within the text. */
#include "scenario/csv.h"
#include "base/number.h"
#include "fuzz.h"

static void split(Bytes text, char delimiter)
{
    static CsvRow row;
    CsvCursor cursor = {text.data, 1};
    for (const char *before = cursor.at; csv_next_row(&cursor, delimiter, &row);
         before = cursor.at) {
        FUZZ_REQUIRE(cursor.at > before && cursor.at <= text.data + text.size);
        for (int i = 0; i < row.count; i++) {
            const Cell cell = row.cells[i];
            FUZZ_REQUIRE(cell.start >= before && cell.start + cell.length <= cursor.at);
            char word[24];
            double number = 0.0;
            if (csv_cell_text(&row, i, word, sizeof word) && number_parse(word, &number)) {
                FUZZ_REQUIRE(number - number == 0.0);
            }
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes text;
    if (fuzz_text(data, size, &text)) {
        for (const char *delimiter = "\t;,| "; *delimiter; delimiter++) {
            split(text, *delimiter);
        }
        free(text.data);
    }
    return 0;
}
