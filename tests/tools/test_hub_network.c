/* Downloads from servers that redirect, refuse, stall and break off, and where the token goes. */
#include "hub/mock.h"

#include "interrupt.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define TOKEN "hf_secret"
#define PART CACHE "/blobs/" WEIGHTS_HASH ".incomplete"
#define HASHED "ETag: \"" WEIGHTS_HASH "\"\r\n"
#define LINKED "X-Linked-Etag: \"" WEIGHTS_HASH "\"\r\nX-Linked-Size: 4096\r\n"
#define WHOLE "Content-Length: 4096\r\n"

/* An answer that is given `turns` times, or always if that is 0. The hub then behaves again. */
static struct script {
    int status;
    const char *headers;
    const char *body; /* NULL for the weights */
    size_t size;
    int turns;
    bool stalls;
} script;

static void follow_script(const struct request *request, int turn) {
    if (script.turns > 0 && turn >= script.turns) {
        mock_answer(request);
        return;
    }
    reply_head(request, script.status, "%s", script.headers);
    reply_body(request, script.body ? script.body : mock.weights, script.size);
    if (script.stalls) {
        reply_never(request);
    }
}

static void answer_with(const char *path, struct script answer) {
    script = answer;
    mock_misbehave(path, follow_script);
}

#define ANSWER(path, code, ...) \
    answer_with(path, (struct script){.status = (code), .headers = __VA_ARGS__})
#define ANSWER_WEIGHTS(...) ANSWER("model.safetensors", __VA_ARGS__)

static void redirect_weights(const char *origin, const char *path) {
    static char headers[256];
    snprintf(headers, sizeof headers, LINKED "Location: %s%s\r\n", origin, path);
    ANSWER_WEIGHTS(302, headers);
}

static void a_broken_download_goes_on_where_it_stopped(void **state) {
    ANSWER_WEIGHTS(200, HASHED WHOLE, .size = 1000, .turns = 1);
    expect_model(*state);
    assert_int_equal(server_count(&mock.hub, "Range: bytes=1000-"), 1);
}

static void a_later_run_goes_on_too(void **state) {
    ANSWER_WEIGHTS(200, HASHED WHOLE, .size = 1000);
    expect_no_model(*state, HST_ERR_IO, "cannot download model.safetensors of acme/tiny");
    assert_int_equal(mock.turns, 5);
    mock_misbehave(NULL, NULL);
    server_forget(&mock.hub);
    expect_model(*state);
    assert_int_equal(server_count(&mock.hub, "Range: bytes=1000-"), 1);
    assert_false(exists(PART));
}

static void a_bad_leftover_is_thrown_away(void **state) {
    static const char zeros[2 * WEIGHTS_SIZE];
    for (size_t size = WEIGHTS_SIZE / 2; size <= sizeof zeros; size *= 2) {
        resolve(*state, "acme/tiny", HUB_TOKENIZER);
        file_write(PART, zeros, size);
        expect_model(*state);
        folder_remove("home");
    }
}

static void a_file_that_changes_is_not_spliced(void **state) {
    char older[WEIGHTS_SIZE];
    memcpy(older, mock.weights, sizeof older);
    older[500]++;
    mock_put_weights("model.safetensors", "new");
    ANSWER_WEIGHTS(200, "ETag: \"old\"\r\n" WHOLE, older, 1000, .turns = 1);
    expect_model(*state);
}

static void wrong_bytes_fail_their_checksum(void **state) {
    mock.weights[500]++;
    expect_no_model(*state, HST_ERR_CORRUPT, "does not match its checksum");
    assert_false(exists(PART));
    redirect_weights(mock.storage.url, "/weights");
    expect_no_model(*state, HST_ERR_CORRUPT, "does not match its checksum");

    folder_remove("home");
    ANSWER("config.json", 200, "ETag: W/\"" CONFIG_HASH "\"\r\nContent-Length: 2\r\n", "{}", 2);
    expect_no_model(*state, HST_ERR_CORRUPT, "config.json");
}

static void a_connection_that_just_closes_proves_nothing(void **state) {
    hst_ctx *c = *state;
    ANSWER_WEIGHTS(200, HASHED, .size = 4095);
    expect_no_model(c, HST_ERR_CORRUPT, "checksum");
    ANSWER_WEIGHTS(200, "X-Linked-Size: 4096\r\n", .size = 4095);
    expect_no_model(c, HST_ERR_IO, "ended after 4095 of 4096 bytes");
    ANSWER_WEIGHTS(200, "", .size = 4095);
    expect_no_model(c, HST_ERR_CORRUPT, "cut short");
    assert_int_equal(folder_entry_count(CACHE "/blobs"), 3);
    ANSWER_WEIGHTS(200, "", .size = 4096);
    expect_model(c);
}

static void a_template_must_show_that_it_is_whole(void **state) {
    hst_ctx *c = *state;
    ANSWER(".jinja", 200, "", TEMPLATE, 5);
    expect_no_model(c, HST_ERR_IO, "neither its length nor its checksum");
    ANSWER(".jinja", 200, "Transfer-Encoding: chunked\r\n", "2\r\n{{\r\n", 7);
    expect_no_model(c, HST_ERR_IO, "chat_template.jinja");
    assert_false(exists(SNAPSHOT "/chat_template.jinja"));

    ANSWER(".jinja", 200, "", TEMPLATE, 5, .turns = 1);
    mock.answers_head = true;
    expect_model(c);
    expect_in_file(SNAPSHOT "/chat_template.jinja", TEMPLATE);
}

static void a_body_that_is_not_the_file_is_refused(void **state) {
    hst_ctx *c = *state;
    ANSWER("/", 200, "Content-Length: 6\r\n", "<html>", 6);
    expect_no_model(c, HST_ERR_CORRUPT, "another kind of file");
    ANSWER_WEIGHTS(200, "X-Linked-Size: 100\r\n", .size = 4096);
    expect_no_model(c, HST_ERR_IO, "more than the length that it stated");
    ANSWER_WEIGHTS(206, "Content-Range: bytes 96-4095/4096\r\n", .size = 4000);
    expect_no_model(c, HST_ERR_IO, "other bytes than were asked for");
    ANSWER_WEIGHTS(200, HASHED "Content-Length: 0\r\n");
    expect_no_model(c, HST_ERR_CORRUPT, "checksum");
}

static void a_stall_times_out(void **state) {
    setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.5", 1);
    ANSWER_WEIGHTS(200, HASHED WHOLE, .size = 1000, .turns = 1, .stalls = true);
    expect_model(*state);
    expect_in_file("stderr", "the server fell silent; trying again");
}

static void a_busy_server_is_asked_again_and_rules_nothing_out(void **state) {
    ANSWER(".jinja", 503, "");
    expect_no_model(*state, HST_ERR_IO, "answered 503");
    assert_int_equal(mock.turns, 4);
    ANSWER(".jinja", 429, "Retry-After: 1\r\n", .turns = 2);
    expect_model(*state);
    expect_in_file(SNAPSHOT "/chat_template.jinja", TEMPLATE);
}

static void refusals_get_advice(void **state) {
    hst_ctx *c = *state;
    resolve(c, "acme/other", HUB_MODEL);
    expect_error(c, HST_ERR_NOT_FOUND, "Check the name");
    assert_false(exists("home"));
    ANSWER("/", 401, "X-Error-Message: gated\033[2J\x9B\r\n");
    expect_no_model(c, HST_ERR_NOT_FOUND, "answered 401 (gated?[2J?)");
    expect_no_model(c, HST_ERR_NOT_FOUND, "set HF_TOKEN");

    setenv("HF_TOKEN", TOKEN, 1);
    ANSWER("/", 403, "X-Error-Message: Bearer " TOKEN " is wrong\r\n");
    resolve(c, "acme/tiny", HUB_MODEL);
    assert_null(strstr(hst_error_message(c), TOKEN));
    expect_error(c, HST_ERR_NOT_FOUND, "check that your token");
}

static void what_prevents_any_download_is_named(void **state) {
    hst_ctx *c = *state;
    mock.lacks_libcurl = true;
    expect_no_model(c, HST_ERR_UNSUPPORTED, "downloads need libcurl.so.4");
    mock.lacks_libcurl = false;
    setenv("HF_ENDPOINT", mock.down.url, 1);
    expect_no_model(c, HST_ERR_IO, mock.down.url);
    setenv("HF_ENDPOINT", mock.hub.url + strlen("http://"), 1);
    expect_no_model(c, HST_ERR_ARGUMENT, "HF_ENDPOINT must be a URL");
}

static void the_token_goes_to_the_endpoint_alone(void **state) {
    char other_name[64];
    snprintf(other_name, sizeof other_name, "http://localhost%s", strrchr(mock.hub.url, ':'));
    setenv("HF_TOKEN", TOKEN, 1);
    redirect_weights(mock.storage.url, "/onward");
    expect_model(*state);
    assert_int_equal(server_count(&mock.hub, "Authorization: Bearer " TOKEN "\r\n"),
                     server_count(&mock.hub, "HTTP/"));
    assert_int_equal(server_count(&mock.storage, "GET"), 2);
    assert_int_equal(server_count(&mock.storage, TOKEN), 0);

    folder_remove("home");
    server_forget(&mock.hub);
    mock_put_weights("moved", NULL);
    redirect_weights(other_name, "/acme/tiny/resolve/main/moved");
    expect_model(*state);
    assert_int_equal(server_count(&mock.hub, "Host: localhost"), 1);
    assert_int_equal(server_count(&mock.hub, TOKEN), server_count(&mock.hub, "HTTP/") - 1);
}

static void the_token_may_be_in_a_file(void **state) {
    static const char saved[] = "\xEF\xBB\xBF " TOKEN "\r\n";
    hst_ctx *c = *state;
    assert_int_equal(mkdir("home", 0777), 0);
    file_write("home/token", saved, strlen(saved));
    resolve(c, "acme/tiny", HUB_TOKENIZER);
    assert_int_equal(server_count(&mock.hub, "Bearer " TOKEN "\r\n"),
                     server_count(&mock.hub, "HTTP/"));

    setenv("HF_TOKEN", TOKEN "\r\nX-Other: header", 1);
    resolve(c, "acme/tiny", HUB_MODEL);
    assert_null(strstr(hst_error_message(c), TOKEN));
    expect_error(c, HST_ERR_ARGUMENT, "HF_TOKEN must hold just a token");

    setenv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1", 1);
    server_forget(&mock.hub);
    expect_model(c);
    assert_int_equal(server_count(&mock.hub, "Authorization"), 0);
}

static void add_the_owner(const struct request *request, int turn) {
    (void)turn;
    if (strncmp(request->path, "/tiny/", 6) == 0) {
        reply_head(request, 307, "Location: /acme%s\r\n", request->path);
    } else {
        mock_answer(request);
    }
}

static void a_name_of_one_part_follows_the_hub_with_its_token(void **state) {
    setenv("HF_TOKEN", TOKEN, 1);
    mock_misbehave("/", add_the_owner);
    resolve(*state, "tiny", HUB_MODEL);
    assert_string_equal(mock.folder, "home/hub/models--tiny/snapshots/" COMMIT);
    assert_int_equal(server_count(&mock.hub, TOKEN), server_count(&mock.hub, "HTTP/"));
}

static void redirects_stay_on_the_web_and_end(void **state) {
    hst_ctx *c = *state;
    file_write("local", mock.weights, WEIGHTS_SIZE);
    redirect_weights("file://", "/proc/self/cwd/local");
    expect_no_model(c, HST_ERR_IO, "neither https nor http");
    redirect_weights("", "model.safetensors");
    expect_no_model(c, HST_ERR_IO, "redirects without end");
    redirect_weights("", "/lost");
    expect_no_model(c, HST_ERR_IO, "answered 404");
}

static void a_proxy_is_used(void **state) {
    setenv("HF_ENDPOINT", mock.down.url, 1);
    setenv("http_proxy", mock.hub.url, 1);
    expect_model(*state);
    assert_int_equal(server_count(&mock.hub, mock.down.url), server_count(&mock.hub, "HTTP/"));
}

static void a_full_disk_leaves_nothing_behind(void **state) {
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){2000, usual.rlim_max}), 0);
    resolve(*state, "acme/tiny", HUB_MODEL);
    setrlimit(RLIMIT_FSIZE, &usual);
    expect_error(*state, HST_ERR_NO_SPACE, "cannot write");
    assert_int_equal(folder_entry_count(CACHE "/blobs"), 3);
    expect_model(*state);
}

static pid_t start_download(hst_ctx *c, bool defers_signals) {
    while (mock.hub.connections > 0) {
        usleep(1000); /* a child would inherit the locks of threads that are ending */
    }
    file_write("stderr", "", 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        if (defers_signals) {
            interrupt_defer();
        }
        resolve(c, "acme/tiny", HUB_MODEL);
        _exit(!hst_ok(c));
    }
    return child;
}

static void wait_for_text(const char *path, const char *text) {
    for (bool found = false; !found; usleep(1000)) {
        struct contents contents = exists(path) ? file_read(path) : (struct contents){0};
        found = contents.data && memmem(contents.data, contents.size, text, strlen(text));
        free(contents.data);
    }
}

static void an_interrupted_download_does_not_pass(void **state) {
    for (int defers = 0; defers < 2; defers++) {
        ANSWER_WEIGHTS(200, HASHED WHOLE, .size = 1000, .turns = 1, .stalls = true);
        pid_t child = start_download(*state, defers);
        wait_for_text(PART, "data_offsets");
        kill(child, SIGINT);
        program_finish(defers ? 1 : -SIGINT, child);
        setenv("HF_HUB_OFFLINE", "1", 1);
        expect_no_model(*state, HST_ERR_NOT_FOUND, "not in the cache");
        unsetenv("HF_HUB_OFFLINE");
        expect_model(*state);
        folder_remove("home");
    }
}

static void a_second_process_waits_and_takes_what_the_first_fetched(void **state) {
    resolve(*state, "acme/tiny", HUB_TOKENIZER);
    int lock =
        open("home/hub/.locks/models--acme--tiny/" WEIGHTS_HASH ".lock", O_RDWR | O_CREAT, 0666);
    assert_int_equal(flock(lock, LOCK_EX), 0);
    ANSWER_WEIGHTS(200, HASHED WHOLE, .size = 1); /* never enough */
    pid_t child = start_download(*state, false);
    wait_for_text("stderr", "waiting for another download of model.safetensors");
    assert_false(exists(PART));
    file_write(CACHE "/blobs/" WEIGHTS_HASH, mock.weights, WEIGHTS_SIZE);
    flock(lock, LOCK_UN);
    close(lock);
    program_finish(0, child);
    expect_model(*state);
    assert_int_equal(folder_entry_count(CACHE "/blobs"), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        mock_test(a_broken_download_goes_on_where_it_stopped),
        mock_test(a_later_run_goes_on_too),
        mock_test(a_bad_leftover_is_thrown_away),
        mock_test(a_file_that_changes_is_not_spliced),
        mock_test(wrong_bytes_fail_their_checksum),
        mock_test(a_connection_that_just_closes_proves_nothing),
        mock_test(a_template_must_show_that_it_is_whole),
        mock_test(a_body_that_is_not_the_file_is_refused),
        mock_test(a_stall_times_out),
        mock_test(a_busy_server_is_asked_again_and_rules_nothing_out),
        mock_test(refusals_get_advice),
        mock_test(what_prevents_any_download_is_named),
        mock_test(the_token_goes_to_the_endpoint_alone),
        mock_test(the_token_may_be_in_a_file),
        mock_test(a_name_of_one_part_follows_the_hub_with_its_token),
        mock_test(redirects_stay_on_the_web_and_end),
        mock_test(a_proxy_is_used),
        mock_test(a_full_disk_leaves_nothing_behind),
        mock_test(an_interrupted_download_does_not_pass),
        mock_test(a_second_process_waits_and_takes_what_the_first_fetched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
