/* Whatever the text, a tyre property file gives finite numbers or an error. */
#include "fuzz.h"
#include "vehicle/tire/tir_file.h"

#define PATH "build/fuzz/tyre.tir"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *out = file_open(PATH, "wb");
    FUZZ_REQUIRE(out && fwrite(data, 1, size, out) == size && fclose(out) == 0);
    Arena arena = {0};
    Reader *reader = NULL;
    FUZZ_REQUIRE(reader_create(&arena, NULL, &reader, NULL) == STRAND_OK);
    TirFile file = tir_open(reader, PATH);
    FUZZ_REQUIRE(isfinite(tir_number_or(&file, "DIMENSION", "WIDTH", 0.0)));
    const Table table = tir_table(&file, "SHAPE", 1.0, 1.0);
    for (size_t i = 0; i < table.count; i++) {
        FUZZ_REQUIRE(isfinite(table.points[i].x) && isfinite(table.points[i].y));
    }
    tir_close(&file);
    reader_destroy(reader);
    arena_free(&arena);
    return 0;
}
