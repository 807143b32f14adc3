/* The limits of docs/limits.md. Each file is read by a child that has little memory and time. */
#include "fuzz/harness.h"

#include "data/corpus.h"
#include "picture.h"
#include "support/check.h"
#include "support/files.h"
#include "support/models.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

enum {
    MIB = 1 << 20,
    MOST_BYTES = 256 * MIB,
    MOST_CPU_SECONDS = 10,
    MOST_WAITING_SECONDS = 120,
};

typedef void (*path_reader)(hst_ctx *c, const char *path);

static pid_t start_reading(path_reader read, const char *path, hst_status status,
                           const char *message) {
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0) {
        return child;
    }
    signal(SIGSEGV, SIG_DFL); /* cmocka's handler would go on with the next test */
    alarm(MOST_WAITING_SECONDS);
    require(setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS}) == 0);
    /* A sanitizer maps terabytes, so there only tensors have a cap. */
    require(IS_SANITIZED || setrlimit(RLIMIT_AS, &(struct rlimit){MOST_BYTES, MOST_BYTES}) == 0);
    hst_memory_set_limit(HST_CPU, MOST_BYTES);
    hst_ctx *c = hst_ctx_new();
    hst_set_threads(c, 1);
    read(c, path);
    bool is_right = hst_error(c) == status && strstr(hst_error_message(c), message);
    if (!is_right) {
        fprintf(stderr, "%s: wanted \"%s\", but got status %d: %s\n", path, message, hst_error(c),
                hst_error_message(c));
    }
    _exit(!is_right);
}

static void finish_reading(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

#define expect_answer(read, path, status, message) \
    finish_reading(start_reading(read, path, status, message))

static void as_safetensors(hst_ctx *c, const char *path) {
    hst_safetensors_tensors(c, hst_safetensors_open(c, path));
}

static void as_checkpoint(hst_ctx *c, const char *path) {
    hst_checkpoint_open(c, path);
}

static void as_npy(hst_ctx *c, const char *path) {
    hst_npy_read(c, path);
}

static void as_idx(hst_ctx *c, const char *path) {
    hst_idx_read(c, path);
}

static void as_policy(hst_ctx *c, const char *path) {
    hst_policy_load(c, path);
}

static void as_model(hst_ctx *c, const char *path) {
    hst_pretrained_load(c, path);
}

static void as_picture(hst_ctx *c, const char *path) {
    picture_open(&c->error, path, &(struct picture_file){0});
}

/* With the tokenizer in the working folder. */
static void as_corpus(hst_ctx *c, const char *path) {
    struct text_format format;
    text_format_load(c, ".", &format);
    corpus_read(c, path, &format, 128, &(struct corpus){0});
}

static void ignore_signal(int number) {
    (void)number;
}

/* As under a sampling profiler, or a runtime that preempts its threads. */
static void as_corpus_under_signals(hst_ctx *c, const char *path) {
    struct sigaction action = {.sa_handler = ignore_signal, .sa_flags = SA_RESTART};
    const struct timeval period = {.tv_usec = 10000};
    require(sigaction(SIGALRM, &action, NULL) == 0);
    require(setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL) == 0);
    as_corpus(c, path);
}

/* `count` bytes that repeat `unit`, or for "" a zero, after `start`. */
static void write_run(const char *path, struct input start, const char *unit, size_t count) {
    char *bytes = malloc(start.size + count);
    require(bytes);
    memcpy(bytes, start.bytes, start.size);
    char *run = bytes + start.size;
    size_t filled = (size_t)max_i64(stpcpy(run, unit) - run, 1);
    for (; filled < count; filled *= 2) {
        memcpy(run + filled, run, (size_t)min_i64((int64_t)filled, (int64_t)(count - filled)));
    }
    file_write(path, bytes, start.size + count);
    free(bytes);
}

static void only_a_file_passes_for_one(void **state) {
    (void)state;
    write_small_tokenizer(".");
    assert_true(mkfifo("pipe", 0600) == 0 && mkdir("folder", 0700) == 0);
    assert_true(mkdir("piped", 0700) == 0 && mkfifo("piped/config.json", 0600) == 0);
    assert_true(mkdir("zero", 0700) == 0 && symlink("/dev/zero", "zero/config.json") == 0);
    static const char no_writer[] = "a pipe that nothing opened for writing within 5 s";
    const pid_t waiting[] = {
        start_reading(as_idx, "pipe", HST_ERR_IO, no_writer),
        start_reading(as_policy, "pipe", HST_ERR_IO, no_writer),
        start_reading(as_corpus, "pipe", HST_ERR_IO, no_writer),
        start_reading(as_corpus_under_signals, "pipe", HST_ERR_IO, no_writer),
        start_reading(as_model, "piped", HST_ERR_IO, no_writer),
    };
    expect_answer(as_model, "zero", HST_ERR_IO, "a device, not a file");
    const path_reader streams[] = {as_idx, as_policy, as_corpus};
    for (int i = 0; i < COUNT_OF(streams); i++) {
        expect_answer(streams[i], "/dev/zero", HST_ERR_IO, "a device, not a file");
        expect_answer(streams[i], "folder", HST_ERR_IO, "directory");
    }
    const char *const paths[] = {"pipe", "folder", "/dev/zero"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        expect_answer(as_safetensors, paths[i], HST_ERR_IO, "not a regular file");
        expect_answer(as_checkpoint, paths[i], HST_ERR_IO, "not a regular file");
        expect_answer(as_npy, paths[i], HST_ERR_IO, "not a regular file");
        expect_answer(as_picture, paths[i], HST_ERR_UNSUPPORTED, "not a regular file");
    }
    for (int i = 0; i < COUNT_OF(waiting); i++) {
        finish_reading(waiting[i]);
    }
}

/* Feeds the pipe `path` with `start`, and then perhaps with letters without end. */
static void expect_answer_from_pipe(path_reader read, const char *path, const char *start,
                                    bool is_endless, hst_status status, const char *message) {
    assert_int_equal(mkfifo(path, 0600), 0);
    int pipe = open(path, O_RDWR | O_CLOEXEC); /* here, however late the writer is scheduled */
    pid_t writer = fork();
    assert_true(pipe >= 0 && writer >= 0);
    if (writer == 0) {
        static char letters[1 << 16];
        memset(letters, 'x', sizeof letters);
        alarm(MOST_WAITING_SECONDS);
        usleep(is_endless ? 0 : 5200000); /* past the wait for a writer */
        for (ssize_t sent = write(pipe, start, strlen(start)); is_endless && sent > 0;) {
            sent = write(pipe, letters, sizeof letters);
        }
        /* A pipe forgets its bytes if its writer leaves before a reader has come. */
        for (int unread; ioctl(pipe, FIONREAD, &unread) == 0 && unread > 0;) {
            usleep(1000);
        }
        _exit(0);
    }
    close(pipe);
    expect_answer(read, path, status, message);
    kill(writer, SIGKILL);
    assert_int_equal(waitpid(writer, NULL, 0), writer);
}

static void a_pipe_may_be_slow_but_no_line_or_word_endless(void **state) {
    (void)state;
    write_patched_tokenizer(".", "{`pre_tokenizer`: {`use_regex`: false}}");
    expect_answer_from_pipe(as_corpus, "slow", "Some words.", false, HST_OK, "");
    expect_answer_from_pipe(as_corpus, "line", "{\"text\": \"", true, HST_ERR_UNSUPPORTED,
                            "line:1: the line is longer than 64 MiB");
    expect_answer_from_pipe(as_corpus, "word", "A", true, HST_ERR_UNSUPPORTED,
                            "a word of more than 16 MiB");
    expect_answer_from_pipe(as_policy, "policy", "{", true, HST_ERR_CORRUPT, "larger than 1 MiB");
}

static void append_file(struct text *text, const char *path, int times) {
    struct contents file = file_read(path);
    for (int i = 0; i < times; i++) {
        text_append_bytes(text, file.data, file.size);
    }
    free(file.data);
}

/* A gzip file of `start` and then `mib` MiB of `unit`, a member for each. */
static void write_bomb(const char *path, struct input start, const char *unit, int mib) {
    struct text bomb = {0};
    file_write("member.gz", start.bytes, start.size);
    append_file(&bomb, "member.gz", 1);
    write_run("member.gz", LITERAL(""), unit, MIB);
    append_file(&bomb, "member.gz", mib);
    put_file(path, (struct input){bomb.bytes, bomb.length});
    text_free(&bomb);
}

static void a_gzip_bomb_is_refused(void **state) {
    (void)state;
    static const char limit[] = "inflates to more than 8 MiB plus 256 times its size";
    write_small_tokenizer(".");
    write_bomb("idx", LITERAL("\0\0\x08\1\x40\0\0\0"), "", 1024);
    expect_answer(as_idx, "idx", HST_ERR_UNSUPPORTED, limit);
    write_bomb("idx", LITERAL("\0\0\x08\1\0\x80\0\0"), "", 8);
    expect_answer(as_idx, "idx", HST_OK, "");
    write_bomb("lines", LITERAL("{\"text\": \"a"), "a", 1024);
    expect_answer(as_corpus, "lines", HST_ERR_UNSUPPORTED, limit);
    write_bomb("config.json", LITERAL("{"), " ", 1024);
    expect_answer(as_model, ".", HST_ERR_UNSUPPORTED, limit);
}

static void a_header_that_lies_costs_nothing(void **state) {
    (void)state;
    write_small_tokenizer(".");
    /* clang-format off */
    const struct {
        path_reader read;
        struct input file;
        hst_status status;
        const char *message;
    } cases[] = {
        {as_safetensors, LITERAL("\1\xe1\xf5\5\0\0\0\0{}"), HST_ERR_CORRUPT, "at most 100000000"},
        {as_safetensors, LITERAL("\0\xe1\xf5\5\0\0\0\0{}"), HST_ERR_CORRUPT, "is truncated"},
        {as_safetensors, LITERAL("\x43\0\0\0\0\0\0\0{\"a\":{\"dtype\":\"U8\",\"shape\":"
                                 "[999999999],\"data_offsets\":[0,0]}}      "),
         HST_ERR_CORRUPT, "needs 999999999"},
        {as_safetensors, LITERAL("\x32\0\0\0\0\0\0\0{\"a\":{\"dtype\":\"U8\",\"shape\":"
                                 "[1,1,1,1,1,1,1,1,1]}}  "), HST_ERR_UNSUPPORTED, "at most 8"},
        {as_npy, LITERAL("\x93NUMPY\2\0\xff\xff\xff\xff{}"), HST_ERR_CORRUPT, "at most 1048576"},
        {as_idx, LITERAL("\0\0\x0e\2\0\1\0\0\0\1\0\0x"), HST_ERR_CORRUPT, "is truncated"},
        {as_idx, LITERAL("\0\0\x08\xff"), HST_ERR_UNSUPPORTED, "at most 8"},
    };
    /* clang-format on */
    for (int i = 0; i < COUNT_OF(cases); i++) {
        put_file("file", cases[i].file);
        expect_answer(cases[i].read, "file", cases[i].status, cases[i].message);
    }
    static const char limit[] = "nested more than 512 deep";
    write_run("deep", LITERAL("{\"a\":"), "[", 100000);
    expect_answer(as_policy, "deep", HST_ERR_CORRUPT, limit);
    expect_answer(as_corpus, "deep", HST_ERR_CORRUPT, limit);
    write_run("config.json", LITERAL(""), "{\"a\":", 100000);
    expect_answer(as_model, ".", HST_ERR_CORRUPT, limit);
    write_run("deep", LITERAL("\0\0\1\0\0\0\0\0{\"a\":"), "[", 100000);
    expect_answer(as_safetensors, "deep", HST_ERR_CORRUPT, limit);
}

static void a_config_must_be_borne_out_by_the_weights(void **state) {
    (void)state;
    static const struct {
        const char *patch;
        hst_status status;
        const char *message;
    } cases[] = {
        {"{`num_hidden_layers`: 1000000000}", HST_ERR_CORRUPT, "from 1 to 1024"},
        {"{`num_hidden_layers`: 1024}", HST_ERR_NOT_FOUND, "lacks \"model.layers.2."},
        {"{`hidden_size`: 1048576, `head_dim`: 4, `vocab_size`: 16777216}", HST_ERR_SHAPE,
         "calls for [16777216, 1048576]"},
        {"{`model_type`: null, `architecture`: `resnet34`, `num_classes`: 1048576}", HST_ERR_SHAPE,
         "its config calls for about"},
        {"{`input_size`: [3, 16384, 16384], `architecture`: `mlp`, `num_classes`: 2}",
         HST_ERR_SHAPE, "its config calls for about"},
        {"{`input_size`: [3, 16385, 16385]}", HST_ERR_UNSUPPORTED, "up to 2^28 pixels"},
    };
    write_small_llama(".");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        patch_json_file("config.json", cases[i].patch); /* on top of the earlier ones */
        expect_answer(as_model, ".", cases[i].status, cases[i].message);
    }
}

static void a_shard_is_named_within_its_folder_and_may_be_a_link(void **state) {
    (void)state;
    write_small_llama("model");
    assert_int_equal(rename("model/model.safetensors", "blob"), 0);
    assert_true(symlink("../blob", "model/shard") == 0 && symlink("..", "model/up") == 0);
    char *absolute = realpath("blob", NULL);
    const char *const names[] = {"shard", "../blob", absolute,          "up/blob",
                                 "..",    "",        "shard\\u0000blob"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        char index[PATH_MAX];
        snprintf(index, sizeof index, "{`weight_map`: {`a`: `%s`}}", names[i]);
        write_quoted("model/model.safetensors.index.json", index);
        expect_answer(as_model, "model", i ? HST_ERR_CORRUPT : HST_OK, i ? "its own folder" : "");
    }
    free(absolute);
}

#define SPLIT(pattern)                                                                       \
    "{`pre_tokenizer`: {`type`: `Sequence`, `pretokenizers`: [{`type`: `Split`, `pattern`: " \
    "{`Regex`: `" pattern "`}, `behavior`: `Isolated`}, {`type`: `ByteLevel`}]}}"

static void a_tokenizer_cannot_ask_for_much(void **state) {
    (void)state;
    write_patched_tokenizer(".", "{`model`: {`vocab`: {`far`: 16777215}}}");
    expect_answer(as_corpus, "text", HST_ERR_CORRUPT, "a whole number from 0 to 1048841");

    /* The second takes a million steps at each place, which no limit for one place would stop. */
    write_run("text", LITERAL(""), "a", 50000);
    const char *const patches[] = {SPLIT("(a+)+[bc]"), SPLIT("(a|a){18}[bc]")};
    for (int i = 0; i < COUNT_OF(patches); i++) {
        write_patched_tokenizer(".", patches[i]);
        expect_answer(as_corpus, "text", HST_ERR_UNSUPPORTED,
                      "2000000 steps and 100 for each byte");
    }

    /* Llama 3's pattern backtracks through all of a run once. */
    write_run("text", LITERAL(""), " ", 100000);
    write_patched_tokenizer(".", SPLIT("\\\\s*[\\\\r\\\\n]+x|\\\\s+(?!\\\\S)"));
    expect_answer(as_corpus, "text", HST_OK, "");
    write_run("text", LITERAL(""), " ", 400000);
    write_patched_tokenizer(".", "{`added_tokens`: [{`content`: ` `, `rstrip`: true}]}");
    expect_answer(as_corpus, "text", HST_OK, "");
}

static void append_chunk(struct text *png, const char *type, struct input data) {
    uint32_t word = __builtin_bswap32((uint32_t)data.size);
    text_append_bytes(png, (const char *)&word, sizeof word);
    size_t start = png->length;
    text_append_bytes(png, type, 4);
    text_append_bytes(png, data.bytes, data.size);
    word = __builtin_bswap32((uint32_t)crc32_z(0, (Bytef *)png->bytes + start, 4 + data.size));
    text_append_bytes(png, (const char *)&word, sizeof word);
}

/* A black square of grey pixels, whose data inflates to `mib` MiB, deflated at `level`. */
static void write_png(uint32_t side, int mib, int level) {
    struct text png = {0};
    text_append(&png, "\x89PNG\r\n\x1a\n");
    const uint32_t header[] = {__builtin_bswap32(side), __builtin_bswap32(side), 8, 0};
    append_chunk(&png, "IHDR", (struct input){(const char *)header, 13});
    append_chunk(&png, "IDAT", LITERAL("\x78\x01"));
    static Bytef zeros[MIB];
    static Bytef block[2 * MIB];
    z_stream stream = {.next_in = zeros, .avail_in = MIB, .next_out = block, .avail_out = 2 * MIB};
    assert_int_equal(deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, 8, 0), Z_OK);
    assert_int_equal(deflate(&stream, Z_FULL_FLUSH), Z_OK);
    for (int i = 0; i < mib; i++) {
        append_chunk(&png, "IDAT", (struct input){(const char *)block, stream.total_out});
    }
    deflateEnd(&stream);
    append_chunk(&png, "IDAT", LITERAL("\3\0sums"));
    append_chunk(&png, "IEND", LITERAL(""));
    put_file("picture", (struct input){png.bytes, png.length});
    text_free(&png);
}

#define JPEG_FRAME(side) "\xff\xd8\xff\xc2\0\x0b\x08" side side "\1\1\x11\0"
#define JPEG_SCAN "\xff\xda\0\x08\1\1\0\0\0\0"

static void a_picture_must_have_the_data_for_its_pixels_and_no_more(void **state) {
    (void)state;
    write_png(1023, 1, Z_NO_COMPRESSION);
    expect_answer(as_picture, "picture", HST_OK, "");
    write_png(16385, 1, Z_DEFAULT_COMPRESSION);
    expect_answer(as_picture, "picture", HST_ERR_UNSUPPORTED, "at most 268435456");
    write_png(16384, 1, Z_DEFAULT_COMPRESSION);
    expect_answer(as_picture, "picture", HST_ERR_CORRUPT, "too little data for 16384x16384");
    write_png(1, 1024, Z_DEFAULT_COMPRESSION);
    expect_answer(as_picture, "picture", HST_ERR_CORRUPT, "twice what its pixels need");

    /* The decoder goes by the first frame. */
    put_file("picture", LITERAL(JPEG_FRAME("\x40\0") JPEG_SCAN
                                "\xff\xc2\0\x0b\x08\0\1\0\1\1\1\x11\0\xff\xd9"));
    expect_answer(as_picture, "picture", HST_ERR_CORRUPT, "too little data for 16384x16384");
    write_run("picture", LITERAL(JPEG_FRAME("\1\1")), "\xff\xda\1\1", 1 << 17);
    expect_answer(as_picture, "picture", HST_ERR_CORRUPT, "more than 256 scans");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(only_a_file_passes_for_one),
        scratch_test(a_pipe_may_be_slow_but_no_line_or_word_endless),
        scratch_test(a_gzip_bomb_is_refused),
        scratch_test(a_header_that_lies_costs_nothing),
        scratch_test(a_config_must_be_borne_out_by_the_weights),
        scratch_test(a_shard_is_named_within_its_folder_and_may_be_a_link),
        scratch_test(a_tokenizer_cannot_ask_for_much),
        scratch_test(a_picture_must_have_the_data_for_its_pixels_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
