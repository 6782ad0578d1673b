/* Building shader programs from .glsl files, which may `#include "others.glsl"`. */
#include "base/file.h"
#include "base/text.h"
#include "render/gl.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SHADER = 1 << 20, DEEPEST_INCLUDE = 4 };

typedef ARRAY(char) Source;

static Status append(Source *source, const char *text, size_t length, Error *error)
{
    if (!ARRAY_RESERVE(*source, source->count + length + 1)) {
        return NO_MEMORY(error);
    }
    memcpy(source->items + source->count, text, length);
    source->count += length;
    return STRAND_OK;
}

static Status append_file(Source *source, const char *name, int depth, Error *error);

static Status append_lines(Source *source, const char *text, int depth, Error *error)
{
    for (int number = 2; *text; number++) {
        const size_t length = strcspn(text, "\n");
        char name[64];
        char mark[32] = "\n";
        if (text[0] == '#' && sscanf(text, "#include \"%63[^\".]", name) == 1) {
            TRY(append(source, "#line 1\n", 8, error));
            TRY(append_file(source, name, depth + 1, error));
            text_format(mark, sizeof mark, "#line %d\n", number);
        } else {
            TRY(append(source, text, length, error));
        }
        TRY(append(source, mark, strlen(mark), error));
        text += length + (text[length] ? 1 : 0);
    }
    return STRAND_OK;
}

static Status append_file(Source *source, const char *name, int depth, Error *error)
{
    char relative[128];
    char path[PATH_SIZE];
    text_format(relative, sizeof relative, "strand/shaders/%s.glsl", name);
    if (depth > DEEPEST_INCLUDE) {
        return FAIL(error, STRAND_RUN_FAILED, "%s: includes itself", relative);
    }
    TRY(strand_share_path(relative, path, sizeof path, error));
    Bytes text;
    TRY(file_read_text(path, LARGEST_SHADER, &text, error));
    const Status status = append_lines(source, text.data, depth, error);
    free(text.data);
    return status;
}

static Status attach(GLuint program, GLenum stage, const char *defines, const char *source,
                     Error *error)
{
    const char *pieces[] = {"#version 450 core\n",
                            stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define VARYING out\n"
                                                      : "#define FRAGMENT\n#define VARYING in\n",
                            defines, "#line 1\n", source};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 5, pieces, NULL);
    glCompileShader(shader);
    GLint compiled;
    char log[800];
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled ? STRAND_OK
                    : FAIL(error, STRAND_RUN_FAILED, "the driver cannot compile it: %s", log);
}

static Status link_stages(GLuint program, const char *defines, const char *source, Error *error)
{
    TRY(attach(program, GL_VERTEX_SHADER, defines, source, error));
    TRY(attach(program, GL_FRAGMENT_SHADER, defines, source, error));
    glLinkProgram(program);
    GLint linked;
    char log[800];
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked ? STRAND_OK
                  : FAIL(error, STRAND_RUN_FAILED, "the driver cannot link it: %s", log);
}

static Status build(Gpu *gpu, Program *program, Error *error)
{
    static const char *const FEATURES[] = {"SHADOW", "LAMPS", "SUBMERGED", "NIGHT",  "TEXTURED",
                                           "GLASS",  "RUTS",  "SUNK",      "SECOND", "GOURAUD",
                                           "PLAIN",  "SANDY", "UNSHADOWED"};
    char defines[sizeof gpu->defines + 256];
    text_format(defines, sizeof defines, "%s", gpu->defines);
    for (unsigned i = 0; i < sizeof FEATURES / sizeof *FEATURES; i++) {
        text_append(defines, sizeof defines, "#define %s %u\n", FEATURES[i],
                    program->features >> i & 1U);
    }
    Source source = {0};
    Status status = append_file(&source, program->shader, 0, error);
    if (status == STRAND_OK) {
        program->name = gpu_own(gpu, GL_PROGRAM, glCreateProgram());
        status = link_stages(program->name, defines, source.items ? source.items : "", error);
        if (status != STRAND_OK) {
            error_locate(error, "%s.glsl", program->shader);
        }
    }
    free(source.items);
    return status;
}

GLuint gpu_program(Gpu *gpu, const char *shader, unsigned features)
{
    for (size_t i = 0; i < gpu->programs.count; i++) {
        const Program *known = &gpu->programs.items[i];
        if (known->features == features && strcmp(known->shader, shader) == 0) {
            return known->name;
        }
    }
    Program program = {shader, features, 0};
    if (gpu->fault.status != STRAND_OK || build(gpu, &program, &gpu->fault) != STRAND_OK) {
        return 0;
    }
    gpu->failed |= !ARRAY_PUSH(gpu->programs, program);
    return program.name;
}
