/* Names, the cache, and which files a model needs. test_hub_network.c has the servers that fail. */
#include "hub/mock.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void a_local_folder_wins_over_the_hub(void **state) {
    hst_ctx *c = *state;
    assert_int_equal(mkdir("acme", 0777) | mkdir("acme/tiny", 0777) | mkdir("a b@c", 0777), 0);
    resolve(c, "acme/tiny", HUB_MODEL);
    assert_string_equal(mock.folder, "acme/tiny");
    resolve(c, "a b@c", HUB_MODEL);
    assert_string_equal(mock.folder, "a b@c");
    assert_int_equal(server_count(&mock.hub, "HTTP/"), 0);
}

static void a_wrong_path_or_name_starts_no_download(void **state) {
    static const char *const paths[] = {"./tiny", "../no/tiny", "/no-such-folder",
                                        "~/tiny", "tiny/",      "a/b/c"};
    static const char *const names[] = {"",     "a b",   "a--b", "a..b",  "-a",          "a/b.",
                                        "a/.b", "a.git", "a?b",  "a%2Fb", "caf\xC3\xA9", "@main"};
    static const char *const revisions[] = {"a@", "a@..", "a@x/../y", "a@/x", "a@x/", "a@x#y"};
    hst_ctx *c = *state;
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        resolve(c, paths[i], HUB_MODEL);
        expect_error(c, HST_ERR_NOT_FOUND, "there is no folder");
    }
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        resolve(c, names[i], HUB_MODEL);
        expect_error(c, HST_ERR_ARGUMENT, "neither a folder nor a model's name");
    }
    for (size_t i = 0; i < sizeof revisions / sizeof *revisions; i++) {
        resolve(c, revisions[i], HUB_MODEL);
        expect_error(c, HST_ERR_ARGUMENT, "branch, tag or commit");
    }
    resolve(c, mock.hub.url, HUB_MODEL);
    expect_error(c, HST_ERR_ARGUMENT, "not a URL");
    file_write("weights", "", 0);
    resolve(c, "weights", HUB_MODEL);
    expect_error(c, HST_ERR_ARGUMENT, "weights is a file");
    assert_int_equal(symlink("gone", "link"), 0);
    resolve(c, "link", HUB_MODEL);
    expect_error(c, HST_ERR_NOT_FOUND, "cannot open the folder link");
    assert_int_equal(server_count(&mock.hub, "HTTP/"), 0);
    assert_false(exists("home"));
}

static void a_download_has_the_standard_layout_and_is_not_repeated(void **state) {
    hst_ctx *c = *state;
    expect_model(c);
    assert_string_equal(mock.folder, SNAPSHOT);
    expect_in_file("stderr", "downloading model.safetensors of acme/tiny: 4.1 kB\n");
    expect_in_file(CACHE "/refs/main", COMMIT);
    char target[128] = "";
    assert_true(readlink(SNAPSHOT "/config.json", target, sizeof target - 1) > 0);
    assert_string_equal(target, "../../blobs/" CONFIG_HASH);
    assert_true(exists(CACHE "/blobs/" WEIGHTS_HASH));
    assert_true(exists(CACHE "/.no_exist/" COMMIT "/tokenizer_config.json"));
    assert_true(exists("home/hub/.locks/models--acme--tiny/" WEIGHTS_HASH ".lock"));
    assert_int_equal(folder_entry_count(CACHE "/blobs"), 4);
    expect_in_file(SNAPSHOT "/chat_template.jinja", TEMPLATE); /* it shares the tokenizer's ETag */

    server_forget(&mock.hub);
    mock.lacks_libcurl = true;
    expect_model(c);
    assert_string_equal(mock.warning, "");
    assert_int_equal(server_count(&mock.hub, "HTTP/"), 0);
}

static void the_variables_place_the_cache(void **state) {
    hst_ctx *c = *state;
    setenv("XDG_CACHE_HOME", "caches", 1);
    setenv("HF_HUB_CACHE", "~/models", 1);
    resolve(c, "acme/tiny", HUB_TOKENIZER);
    assert_string_equal(mock.folder, "user/models/models--acme--tiny/snapshots/" COMMIT);
    unsetenv("HF_HUB_CACHE");
    resolve(c, "acme/tiny", HUB_TOKENIZER);
    assert_string_equal(mock.folder, SNAPSHOT);
    setenv("HF_HOME", "", 1);
    resolve(c, "acme/tiny", HUB_TOKENIZER);
    assert_true(exists("caches/huggingface/hub/models--acme--tiny/refs/main"));
    unsetenv("XDG_CACHE_HOME");
    resolve(c, "acme/tiny", HUB_TOKENIZER);
    assert_true(exists("user/.cache/huggingface/hub/models--acme--tiny/refs/main"));
}

static void offline_nothing_is_asked(void **state) {
    static const char *const values[] = {"1", "ON", "yes", "True"};
    hst_ctx *c = *state;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        setenv("HF_HUB_OFFLINE", values[i], 1);
        expect_no_model(c, HST_ERR_NOT_FOUND, "HF_HUB_OFFLINE forbids");
    }
    assert_int_equal(server_count(&mock.hub, "HTTP/"), 0);
    setenv("HF_HUB_OFFLINE", "0", 1);
    expect_model(c);
}

static void a_tokenizer_needs_no_weights(void **state) {
    hst_ctx *c = *state;
    resolve(c, "acme/tiny", HUB_TOKENIZER);
    assert_true(exists(SNAPSHOT "/tokenizer.json"));
    assert_int_equal(server_count(&mock.hub, "safetensors"), 0);
    setenv("HF_HUB_OFFLINE", "1", 1);
    expect_no_model(c, HST_ERR_NOT_FOUND, "its model.safetensors is not in the cache");
    unsetenv("HF_HUB_OFFLINE");
    expect_model(c);
    assert_int_equal(server_count(&mock.hub, "GET /acme/tiny/resolve/" COMMIT "/tokenizer.json"),
                     1);
}

static void a_model_needs_no_tokenizer(void **state) {
    hst_ctx *c = *state;
    mock_put("tokenizer.json", NULL);
    expect_model(c);
    resolve(c, "acme/tiny", HUB_TOKENIZER);
    expect_error(c, HST_ERR_NOT_FOUND, "has no tokenizer.json");
}

static void a_partial_snapshot_is_completed_or_else_used_with_a_warning(void **state) {
    hst_ctx *c = *state;
    expect_model(c);
    assert_int_equal(unlink(SNAPSHOT "/chat_template.jinja"), 0);

    setenv("HF_HUB_OFFLINE", "1", 1);
    expect_model(c);
    assert_non_null(strstr(mock.warning, "without chat_template.jinja"));
    unsetenv("HF_HUB_OFFLINE");
    setenv("HF_ENDPOINT", mock.down.url, 1);
    expect_model(c);
    assert_non_null(strstr(mock.warning, "without chat_template.jinja"));

    setenv("HF_ENDPOINT", mock.hub.url, 1);
    mock.head = NEXT_COMMIT;
    expect_model(c);
    assert_string_equal(mock.folder, SNAPSHOT);
    assert_string_equal(mock.warning, "");
    expect_in_file(SNAPSHOT "/chat_template.jinja", TEMPLATE);
}

static void a_server_without_the_commit_rules_nothing_out(void **state) {
    hst_ctx *c = *state;
    expect_model(c);
    assert_int_equal(unlink(SNAPSHOT "/chat_template.jinja"), 0);
    mock.serves_commits = false;
    resolve(c, "acme/tiny@" COMMIT, HUB_MODEL);
    assert_non_null(strstr(mock.warning, "without chat_template.jinja"));
    assert_false(exists(CACHE "/.no_exist/" COMMIT "/chat_template.jinja"));
}

static void a_cached_listing_says_which_files_do_not_exist(void **state) {
    static const char listing[] = "{\"format_version\":1,\"files\":{\"config.json\":{}}}";
    hst_ctx *c = *state;
    expect_model(c);
    folder_remove(CACHE "/.no_exist");
    assert_int_equal(mkdir(CACHE "/trees", 0777), 0);
    file_write(CACHE "/trees/" COMMIT ".json", listing, strlen(listing));
    server_forget(&mock.hub);
    expect_model(c);
    assert_int_equal(server_count(&mock.hub, "HTTP/"), 0);
}

static void a_damaged_cache_is_mended(void **state) {
    hst_ctx *c = *state;
    expect_model(c);
    assert_int_equal(unlink(CACHE "/blobs/" WEIGHTS_HASH), 0);
    expect_model(c);
    assert_int_equal(unlink(SNAPSHOT "/model.safetensors"), 0);
    file_shorten(CACHE "/blobs/" WEIGHTS_HASH, 1);
    expect_model(c);
    file_write(CACHE "/refs/main", "../snapshots/" COMMIT, 53);
    expect_model(c);
    assert_string_equal(mock.folder, SNAPSHOT);
}

static void revisions_have_their_own_refs_and_share_blobs(void **state) {
    hst_ctx *c = *state;
    resolve(c, "acme/tiny@" COMMIT, HUB_MODEL);
    assert_string_equal(mock.folder, SNAPSHOT);
    assert_false(exists(CACHE "/refs"));

    mock.head = NEXT_COMMIT;
    resolve(c, "acme/tiny@refs/pr/1", HUB_MODEL);
    expect_in_file(CACHE "/refs/refs/pr/1", NEXT_COMMIT);
    assert_true(exists(CACHE "/snapshots/" NEXT_COMMIT "/model.safetensors"));
    struct contents said = file_read("stderr");
    assert_null(strstr(said.data, "model.safetensors"));
    free(said.data);

    resolve(c, "acme/tiny@v2", HUB_MODEL);
    expect_error(c, HST_ERR_NOT_FOUND, "no such model at the revision v2");
}

static void move_the_branch(const struct request *request, int turn) {
    (void)turn;
    mock.head = NEXT_COMMIT;
    mock_answer(request);
}

static void all_files_come_from_one_commit(void **state) {
    hst_ctx *c = *state;
    mock_misbehave("tokenizer.json", move_the_branch);
    expect_model(c);
    assert_string_equal(mock.folder, SNAPSHOT);
    assert_int_equal(server_count(&mock.hub, "GET /acme/tiny/resolve/main/"), 1);

    folder_remove("home");
    mock.head = COMMIT;
    mock.serves_commits = false;
    expect_no_model(c, HST_ERR_IO, "at commit " NEXT_COMMIT ", not " COMMIT);
    expect_model(c);
    assert_string_equal(mock.folder, CACHE "/snapshots/" NEXT_COMMIT);
}

static void a_plain_mirror_works(void **state) {
    hst_ctx *c = *state;
    char endpoint[64];
    snprintf(endpoint, sizeof endpoint, "%s/mirror/", mock.hub.url);
    setenv("HF_ENDPOINT", endpoint, 1);
    mock.head = NULL;
    mock.answers_head = false;
    mock.files[0].etag = NULL;
    mock_put_weights("model.safetensors", NULL);
    expect_model(c);
    assert_int_equal(server_count(&mock.hub, "GET /mirror/acme/tiny/resolve/main/model."), 1);
    setenv("HF_HUB_OFFLINE", "1", 1);
    expect_model(c);
    assert_string_equal(mock.warning, "");
}

static void a_mirror_may_describe_files_in_answer_to_head_alone(void **state) {
    hst_ctx *c = *state;
    mock.describes_on_get = false;
    mock.weights[500]++;
    expect_no_model(c, HST_ERR_CORRUPT, "does not match its checksum");
    mock.weights[500]--;
    expect_model(c);
    assert_string_equal(mock.folder, SNAPSHOT);
    assert_true(exists(CACHE "/blobs/" CONFIG_HASH));
}

static void headers_never_become_paths(void **state) {
    hst_ctx *c = *state;
    mock.head = "../../../../commit";
    mock_put_weights("model.safetensors", "../../../../etag");
    expect_model(c);
    assert_int_equal(folder_entry_count("."), 2); /* home and stderr */
    assert_int_equal(folder_entry_count(CACHE "/snapshots"), 1);
    assert_true(exists(CACHE "/blobs/" WEIGHTS_HASH));
}

static void shards_are_fetched_once_each_and_all_are_needed(void **state) {
    hst_ctx *c = *state;
    mock_put("model.safetensors", NULL);
    mock_put("model.safetensors.index.json", "{\"weight_map\":{\"a\":\"1.safetensors\",\"b\":\"2."
                                             "safetensors\",\"c\":\"1.safetensors\"}}");
    mock_put_weights("1.safetensors", WEIGHTS_SHA1);
    resolve(c, "acme/tiny", HUB_MODEL);
    expect_error(c, HST_ERR_NOT_FOUND, "has no 2.safetensors, which its index names");
    mock_put_weights("2.safetensors", WEIGHTS_HASH);
    resolve(c, "acme/tiny", HUB_MODEL);
    assert_true(same_files(SNAPSHOT "/1.safetensors", SNAPSHOT "/2.safetensors"));
    assert_int_equal(server_count(&mock.hub, "GET /acme/tiny/resolve/" COMMIT "/1."), 1);

    setenv("HF_HUB_OFFLINE", "1", 1);
    resolve(c, "acme/tiny", HUB_MODEL);
    expect_ok(c);
    assert_int_equal(unlink(SNAPSHOT "/2.safetensors"), 0);
    resolve(c, "acme/tiny", HUB_MODEL);
    expect_error(c, HST_ERR_NOT_FOUND, "its 2.safetensors is not in the cache");
}

static void an_index_names_only_files_beside_it(void **state) {
    static const char *const indexes[] = {
        "{\"weight_map\":{\"\\u001b\":\"../x.safetensors\"}}",
        "{\"weight_map\":{\"\\u001b\":\"x.safetensors\\u0000\"}}",
        "{\"weight_map\":{\"\\u001b\":\"x?.safetensors\"}}",
        "{\"weight_map\":{\"\\u001b\":\"x.bin\"}}",
        "{\"weight_map\":{\"\\u001b\":1}}",
    };
    hst_ctx *c = *state;
    mock_put("model.safetensors", NULL);
    for (size_t i = 0; i < sizeof indexes / sizeof *indexes; i++) {
        mock_put("model.safetensors.index.json", indexes[i]);
        expect_no_model(c, HST_ERR_CORRUPT, "the shard of '\\x1b' is not a .safetensors file");
        folder_remove("home");
    }
    mock_put("model.safetensors.index.json", "{}");
    expect_no_model(c, HST_ERR_CORRUPT, "has no weight_map");
}

static void an_adapter_needs_no_config_or_tokenizer(void **state) {
    hst_ctx *c = *state;
    memset(mock.files, 0, sizeof mock.files);
    mock_put("adapter_config.json", "{}");
    mock_put_weights("adapter_model.safetensors", WEIGHTS_HASH);
    resolve(c, "acme/tiny", HUB_TOKENIZER);
    assert_true(exists(SNAPSHOT "/adapter_config.json"));
    assert_false(exists(SNAPSHOT "/adapter_model.safetensors"));
    resolve(c, "acme/tiny", HUB_MODEL);
    assert_true(exists(SNAPSHOT "/adapter_model.safetensors"));
    server_forget(&mock.hub);
    resolve(c, "acme/tiny", HUB_MODEL);
    assert_string_equal(mock.folder, SNAPSHOT);
    assert_int_equal(server_count(&mock.hub, "HTTP/"), 0);
}

static void a_pickle_is_named_and_not_fetched(void **state) {
    hst_ctx *c = *state;
    mock_put("model.safetensors", NULL);
    expect_no_model(c, HST_ERR_NOT_FOUND, "has no model.safetensors");
    mock_put("pytorch_model.bin", "pickle");
    expect_no_model(c, HST_ERR_UNSUPPORTED, "only as a pickle (pytorch_model.bin)");
    assert_false(exists(SNAPSHOT "/pytorch_model.bin"));
}

static void an_unsupported_config_is_refused_before_any_weights_are_asked_for(void **state) {
    hst_ctx *c = *state;
    mock_put("config.json", "{\"model_type\":\"mamba\"}");
    expect_no_model(c, HST_ERR_UNSUPPORTED, "mamba");
    expect_no_model(c, HST_ERR_UNSUPPORTED, "mamba"); /* now from the cache */
    assert_int_equal(server_count(&mock.hub, "safetensors"), 0);
    resolve(c, "acme/tiny", HUB_TOKENIZER);
    assert_string_equal(mock.folder, SNAPSHOT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        mock_test(a_local_folder_wins_over_the_hub),
        mock_test(a_wrong_path_or_name_starts_no_download),
        mock_test(a_download_has_the_standard_layout_and_is_not_repeated),
        mock_test(the_variables_place_the_cache),
        mock_test(offline_nothing_is_asked),
        mock_test(a_tokenizer_needs_no_weights),
        mock_test(a_model_needs_no_tokenizer),
        mock_test(a_partial_snapshot_is_completed_or_else_used_with_a_warning),
        mock_test(a_server_without_the_commit_rules_nothing_out),
        mock_test(a_cached_listing_says_which_files_do_not_exist),
        mock_test(a_damaged_cache_is_mended),
        mock_test(revisions_have_their_own_refs_and_share_blobs),
        mock_test(all_files_come_from_one_commit),
        mock_test(a_plain_mirror_works),
        mock_test(a_mirror_may_describe_files_in_answer_to_head_alone),
        mock_test(headers_never_become_paths),
        mock_test(shards_are_fetched_once_each_and_all_are_needed),
        mock_test(an_index_names_only_files_beside_it),
        mock_test(an_adapter_needs_no_config_or_tokenizer),
        mock_test(a_pickle_is_named_and_not_fetched),
        mock_test(an_unsupported_config_is_refused_before_any_weights_are_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
