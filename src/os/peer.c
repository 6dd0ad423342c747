// TCP carries no credentials, so the other socket is looked up in the system's own tables.
#include "os/peer.h"

#include "util/memory.h"

#include <stdlib.h>
#include <uv.h>

#if defined(_WIN32)

#include <iphlpapi.h>

typedef union {
    TOKEN_USER user;
    char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
} User;

static bool find_user(DWORD process_id, User *user)
{
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, process_id);
    HANDLE token = NULL;
    bool found = process && OpenProcessToken(process, TOKEN_QUERY, &token) &&
                 GetTokenInformation(token, TokenUser, user, sizeof *user, &(DWORD){0});
    if (token)
        CloseHandle(token);
    if (process)
        CloseHandle(process);
    return found;
}

static bool is_this_user(DWORD process_id)
{
    User ours, theirs;
    return find_user(GetCurrentProcessId(), &ours) && find_user(process_id, &theirs) &&
           EqualSid(ours.user.User.Sid, theirs.user.User.Sid);
}

bool peer_is_this_user(uint32_t address, unsigned port, unsigned own_port)
{
    MIB_TCPTABLE_OWNER_PID *table = NULL;
    DWORD size = 0, result;
    while ((result = GetExtendedTcpTable(table, &size, FALSE, AF_INET, TCP_TABLE_OWNER_PID_ALL,
                                         0)) == ERROR_INSUFFICIENT_BUFFER)
        table = memory_resize(table, size);
    bool found = false;
    for (DWORD i = 0; result == NO_ERROR && table && i < table->dwNumEntries; i++) {
        const MIB_TCPROW_OWNER_PID *row = &table->table[i];
        found |= row->dwLocalAddr == address && ntohs((u_short)row->dwLocalPort) == port &&
                 row->dwRemoteAddr == htonl(INADDR_LOOPBACK) &&
                 ntohs((u_short)row->dwRemotePort) == own_port && is_this_user(row->dwOwningPid);
    }
    free(table);
    return found;
}

#elif defined(__APPLE__)

#include <libproc.h>
#include <unistd.h>

static bool holds_socket(pid_t process, uint32_t address, unsigned port, unsigned own_port)
{
    int size = proc_pidinfo(process, PROC_PIDLISTFDS, 0, NULL, 0);
    if (size <= 0)
        return false;
    struct proc_fdinfo *files = memory_allocate((size_t)size);
    size = proc_pidinfo(process, PROC_PIDLISTFDS, 0, files, size);
    bool found = false;
    for (int i = 0; i < size / (int)sizeof *files; i++) {
        struct socket_fdinfo socket;
        const struct in_sockinfo *ends = &socket.psi.soi_proto.pri_tcp.tcpsi_ini;
        found |= files[i].proc_fdtype == PROX_FDTYPE_SOCKET &&
                 proc_pidfdinfo(process, files[i].proc_fd, PROC_PIDFDSOCKETINFO, &socket,
                                sizeof socket) > 0 &&
                 socket.psi.soi_kind == SOCKINFO_TCP &&
                 ends->insi_laddr.ina_46.i46a_addr4.s_addr == address &&
                 ends->insi_faddr.ina_46.i46a_addr4.s_addr == htonl(INADDR_LOOPBACK) &&
                 ntohs((uint16_t)ends->insi_lport) == port &&
                 ntohs((uint16_t)ends->insi_fport) == own_port;
    }
    free(files);
    return found;
}

bool peer_is_this_user(uint32_t address, unsigned port, unsigned own_port)
{
    int size = proc_listpids(PROC_UID_ONLY, geteuid(), NULL, 0);
    if (size <= 0)
        return false;
    pid_t *processes = memory_allocate((size_t)size);
    size = proc_listpids(PROC_UID_ONLY, geteuid(), processes, size);
    bool found = false;
    for (int i = 0; !found && i < size / (int)sizeof *processes; i++)
        found = holds_socket(processes[i], address, port, own_port);
    free(processes);
    return found;
}

#else

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// A socket that has been closed is listed as root's, and has no inode. Root can read any file
// anyway.
static bool is_listed(const char *table, const char *ends)
{
    FILE *file = fopen(table, "re");
    bool found = false;
    for (char line[256]; file && !found && fgets(line, sizeof line, file);) {
        const char *at = strstr(line, ends);
        char user[16], inode[24];
        found = at && sscanf(at, "%*s %*s %*s %*s %*s %*s %15s %*s %23s", user, inode) == 2 &&
                strcmp(inode, "0") != 0 &&
                (strtoul(user, NULL, 10) == geteuid() || strcmp(user, "0") == 0);
    }
    if (file)
        fclose(file);
    return found;
}

// Java's sockets, for one, are IPv6 with an IPv4 address inside.
bool peer_is_this_user(uint32_t address, unsigned port, unsigned own_port)
{
    char mapped[32], ends[128];
    snprintf(mapped, sizeof mapped, "%016d%08X", 0, htonl(0xFFFF));
    for (int is_six = 0; is_six < 2; is_six++) {
        const char *prefix = is_six ? mapped : "";
        snprintf(ends, sizeof ends, " %s%08X:%04X %s%08X:%04X ", prefix, address, port, prefix,
                 htonl(INADDR_LOOPBACK), own_port);
        if (is_listed(is_six ? "/proc/net/tcp6" : "/proc/net/tcp", ends))
            return true;
    }
    return false;
}

#endif
