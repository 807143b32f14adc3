/* The transport on MPI. It sends bytes from rank to rank and leaves the sums to the core: neither
 * MPICH nor Open MPI can add 16-bit numbers, and the order of their own sums is not fixed. */
#include <halfstep/distributed.h>
#include <halfstep/plugin.h>

#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A count is an int, so a larger parcel goes in several messages, which MPI keeps in order. */
enum {
    MESSAGE_BYTES = 1 << 30
};

struct message {
    MPI_Request request;
    int peer;
    bool is_incoming;
};

struct link {
    MPI_Comm world; /* a copy, so that the program's own messages stay apart */
    int rank, ranks;
    struct message *messages; /* of the round at hand */
    int64_t count, done, capacity;
};

/* Held round every call of MPI, and guards the rest. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pid_t starter; /* the process that started MPI, if this file did */
static int64_t open_links;
static bool has_abandoned;

static hst_status report(int code, hst_fault *fault) {
    if (code == MPI_SUCCESS) {
        return HST_OK;
    }
    char text[MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    MPI_Error_string(code, text, &length);
    snprintf(fault->message, sizeof fault->message, "MPI failed: %.200s", text);
    return HST_ERR_IO;
}

static bool has_unread_output(int descriptor) {
    int bytes = 0;
    return ioctl(descriptor, FIONREAD, &bytes) == 0 && bytes > 0;
}

/* A launcher that hears of an abort drops what is still in the pipes, and that says why. */
static void let_launcher_read(void) {
    fflush(NULL);
    for (int milliseconds = 0; milliseconds < 1000; milliseconds++) {
        if (!has_unread_output(STDOUT_FILENO) && !has_unread_output(STDERR_FILENO)) {
            return;
        }
        usleep(1000);
    }
}

/* MPI can start only once in a process, so it ends with the process and not with a group. Its end
 * waits for all ranks, so one that has given up on the others has the launcher end them instead. */
static void end_with_process(int status, void *unused) {
    (void)unused;
    int has_ended = 0;
    if (getpid() != starter || MPI_Finalized(&has_ended) != MPI_SUCCESS || has_ended) {
        return;
    }
    if (has_abandoned || (status != 0 && open_links > 0)) {
        let_launcher_read();
        MPI_Abort(MPI_COMM_WORLD, status != 0 ? status : EXIT_FAILURE);
    }
    MPI_Finalize();
}

static int start_mpi(void) {
    int has_started = 0;
    int code = MPI_Initialized(&has_started);
    if (code == MPI_SUCCESS && !has_started) {
        int provided = 0;
        code = MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
        starter = code == MPI_SUCCESS && on_exit(end_with_process, NULL) == 0 ? getpid() : 0;
    }
    return code;
}

static hst_status join(void *user, void **made, int64_t *rank, int64_t *ranks, hst_fault *fault) {
    (void)user;
    struct link *link = calloc(1, sizeof *link);
    if (!link) {
        return HST_ERR_NO_MEMORY;
    }
    pthread_mutex_lock(&lock);
    int code = start_mpi();
    code = code ? code : MPI_Comm_dup(MPI_COMM_WORLD, &link->world);
    code = code ? code : MPI_Comm_set_errhandler(link->world, MPI_ERRORS_RETURN);
    code = code ? code : MPI_Comm_rank(link->world, &link->rank);
    code = code ? code : MPI_Comm_size(link->world, &link->ranks);
    hst_status status = report(code, fault);
    open_links += status == HST_OK;
    pthread_mutex_unlock(&lock);
    if (status != HST_OK) {
        free(link);
        return status;
    }
    *made = link;
    *rank = link->rank;
    *ranks = link->ranks;
    return HST_OK;
}

static int64_t messages_in(int64_t bytes) {
    return (bytes + MESSAGE_BYTES - 1) / MESSAGE_BYTES;
}

static bool make_room(struct link *link, const hst_parcel *parcels) {
    int64_t needed = 0;
    for (int peer = 0; peer < link->ranks; peer++) {
        needed += messages_in(parcels[peer].in_bytes) + messages_in(parcels[peer].out_bytes);
    }
    if (needed > link->capacity) {
        free(link->messages);
        link->messages = calloc((size_t)needed + 1, sizeof *link->messages);
        link->capacity = link->messages ? needed : 0;
    }
    return needed <= link->capacity;
}

static int post(struct link *link, const hst_parcel *parcel, int peer, bool is_incoming) {
    int64_t bytes = is_incoming ? parcel->in_bytes : parcel->out_bytes;
    int code = MPI_SUCCESS;
    for (int64_t first = 0; first < bytes && code == MPI_SUCCESS; first += MESSAGE_BYTES) {
        int count = (int)(bytes - first < MESSAGE_BYTES ? bytes - first : MESSAGE_BYTES);
        struct message *message = &link->messages[link->count];
        *message = (struct message){MPI_REQUEST_NULL, peer, is_incoming};
        code = is_incoming ? MPI_Irecv((char *)parcel->in + first, count, MPI_BYTE, peer, 0,
                                       link->world, &message->request)
                           : MPI_Isend((const char *)parcel->out + first, count, MPI_BYTE, peer, 0,
                                       link->world, &message->request);
        link->count += code == MPI_SUCCESS;
    }
    return code;
}

/* Each rank begins with the one after it, so that they do not all send to the same one at once. */
static hst_status start(void *argument, const hst_parcel *parcels, hst_fault *fault) {
    struct link *link = argument;
    link->count = link->done = 0;
    if (!make_room(link, parcels)) {
        return HST_ERR_NO_MEMORY;
    }
    int code = MPI_SUCCESS;
    pthread_mutex_lock(&lock);
    for (int i = 0; i < 2 * link->ranks && code == MPI_SUCCESS; i++) {
        int peer = (link->rank + i) % link->ranks;
        code = post(link, &parcels[peer], peer, i < link->ranks);
    }
    hst_status status = report(code, fault);
    pthread_mutex_unlock(&lock);
    return status;
}

static hst_status test(void *argument, int64_t *awaited, hst_fault *fault) {
    struct link *link = argument;
    int code = MPI_SUCCESS;
    pthread_mutex_lock(&lock);
    for (int is_done = 1; link->done < link->count && is_done && code == MPI_SUCCESS;) {
        code = MPI_Test(&link->messages[link->done].request, &is_done, MPI_STATUS_IGNORE);
        link->done += code == MPI_SUCCESS && is_done;
    }
    hst_status status = report(code, fault);
    pthread_mutex_unlock(&lock);
    *awaited = link->done < link->count ? link->messages[link->done].peer : -1;
    return status;
}

static void leave(void *argument, bool together) {
    struct link *link = argument;
    int has_ended = 1;
    pthread_mutex_lock(&lock);
    MPI_Finalized(&has_ended);
    for (; !has_ended && link->done < link->count; link->done++) {
        struct message *message = &link->messages[link->done];
        if (message->is_incoming && message->request != MPI_REQUEST_NULL) {
            MPI_Cancel(&message->request);
        }
    }
    if (together && !has_ended) {
        MPI_Comm_free(&link->world);
    }
    has_abandoned = has_abandoned || !together;
    open_links--;
    pthread_mutex_unlock(&lock);
    free(link->messages);
    free(link);
}

hst_status hst_plugin_init(hst_ctx *c, const hst_core *core) {
    const hst_transport transport = {sizeof transport, NULL, join, start, test, leave};
    return HST_CORE(core, hst_transport_register)(c, &transport);
}
