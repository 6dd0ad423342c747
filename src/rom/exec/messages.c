// Ports and messages, and I/O requests, which are messages to devices.
#include "rom/exec/exec.h"

enum { LVO_BEGIN_IO = -30, LVO_ABORT_IO = -36 };

void port_init(MsgPort *port, Task *task, unsigned signal)
{
    *port = (MsgPort){.node.type = NT_MSGPORT, .signal = signal, .receiver = task};
    NewList(&port->messages);
}

MsgPort *CreateMsgPort(void)
{
    int signal = AllocSignal(-1);
    MsgPort *port = signal >= 0 ? AllocMem(sizeof *port, MEMF_PUBLIC) : NULL;
    if (port)
        port_init(port, SysBase->this_task, signal);
    else
        FreeSignal(signal);
    return port;
}

void DeleteMsgPort(MsgPort *port)
{
    if (!port)
        return;
    FreeSignal(port->signal);
    FreeMem(port, sizeof *port);
}

void AddPort(MsgPort *port)
{
    NewList(&port->messages);
    publish(&SysBase->ports, &port->node);
}

MsgPort *FindPort(const char *name)
{
    return look_up(&SysBase->ports, name);
}

static void deliver(MsgPort *port, Message *message, uint8_t type)
{
    Disable();
    message->node.type = type;
    if (!port->messages.head) // programs get away with ports that they have only cleared
        NewList(&port->messages);
    AddTail(&port->messages, &message->node);
    Enable();
    if (!port->receiver)
        return;
    switch (port->flags & PF_ACTION) {
    case PA_SIGNAL: Signal(port->receiver, 1U << port->signal); break;
    case PA_SOFTINT: Cause(port->receiver); break;
    case PA_CALL: call_guest(port->receiver, &(Registers){.a1 = port, .a6 = SysBase}); break;
    default: break;
    }
}

void PutMsg(MsgPort *port, Message *message)
{
    deliver(port, message, NT_MESSAGE);
}

void ReplyMsg(Message *message)
{
    if (message->reply_port)
        deliver(message->reply_port, message, NT_REPLYMSG);
    else
        message->node.type = NT_FREEMSG;
}

Message *GetMsg(MsgPort *port)
{
    Disable();
    Node *node = RemHead(&port->messages);
    Enable();
    return (Message *)node;
}

Message *WaitPort(MsgPort *port)
{
    while (list_is_empty(&port->messages))
        Wait(1U << port->signal);
    return (Message *)port->messages.head;
}

// ---- I/O

IORequest *CreateIORequest(MsgPort *port, uint32_t size)
{
    IORequest *io = port ? AllocVec(size, MEMF_PUBLIC | MEMF_CLEAR) : NULL;
    if (io)
        io->message = (Message){.node.type = NT_REPLYMSG, .reply_port = port, .length = size};
    return io;
}

static int32_t call_device(IORequest *io, int offset)
{
    return call_guest((uint8_t *)io->device + offset, &(Registers){.a1 = io, .a6 = io->device});
}

void SendIO(IORequest *io)
{
    io->flags = 0;
    io->message.node.type = NT_MESSAGE;
    call_device(io, LVO_BEGIN_IO);
}

int32_t DoIO(IORequest *io)
{
    io->flags = IOF_QUICK;
    io->message.node.type = NT_MESSAGE;
    call_device(io, LVO_BEGIN_IO);
    return WaitIO(io);
}

IORequest *CheckIO(IORequest *io)
{
    return io->flags & IOF_QUICK || io->message.node.type != NT_MESSAGE ? io : NULL;
}

int32_t WaitIO(IORequest *io)
{
    MsgPort *port = io->message.reply_port;
    if (io->flags & IOF_QUICK || !port)
        return io->error;
    while (!CheckIO(io))
        Wait(1U << port->signal);
    Disable();
    FOR_EACH (Node, node, &port->messages)
        if (node == &io->message.node)
            Remove(node);
    Enable();
    return io->error;
}

int32_t AbortIO(IORequest *io)
{
    return call_device(io, LVO_ABORT_IO);
}

void io_queue(IORequest *io, List *list)
{
    Disable();
    io->flags &= ~IOF_QUICK;
    io->message.node.type = NT_MESSAGE;
    AddTail(list, &io->message.node);
    Enable();
}

void io_finish(IORequest *io, int error)
{
    io->error = error;
    if (!(io->flags & IOF_QUICK))
        ReplyMsg(&io->message);
}

void io_finish_queued(IORequest *io, int error)
{
    Disable();
    Remove(&io->message.node);
    Enable();
    io_finish(io, error);
}

int32_t io_abort(IORequest *io, List *list)
{
    Disable();
    FOR_EACH (IORequest, queued, list)
        if (queued == io)
            io_finish_queued(io, IOERR_ABORTED);
    Enable();
    return 0;
}

void io_unsupported(const IORequest *io)
{
    char what[20];
    format_text(what, "command %ld", io->command);
    stop_unsupported(io->device->node.name, what);
}
