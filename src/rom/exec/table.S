// exec.library's function table.
#include "rom/glue.inc"

        LIBRARY exec, "exec.library"
        STANDARD_ENTRIES
        ASSEMBLY   30, Supervisor
        ASSEMBLY   36, ExitIntr
        PROCEDURE  78, InitStruct, a1, a2, d0
        FUNCTION   84, MakeLibrary, a0, a1, a2, d0, d1
        FUNCTION   90, MakeFunctions, a0, a1, a2
        FUNCTION   96, FindResident, a1
        FUNCTION  102, InitResident, a1, d1
        ASSEMBLY  108, Alert
        MISSING   114, Debug
        ASSEMBLY  120, Disable
        ASSEMBLY  126, Enable
        ASSEMBLY  132, Forbid
        ASSEMBLY  138, Permit
        ASSEMBLY  144, SetSR
        ASSEMBLY  150, SuperState
        ASSEMBLY  156, UserState
        FUNCTION  162, SetIntVector, d0, a1
        PROCEDURE 168, AddIntServer, d0, a1
        PROCEDURE 174, RemIntServer, d0, a1
        PROCEDURE 180, Cause, a1
        FUNCTION  186, Allocate, a0, d0
        BEGIN_NOTING
        PROCEDURE 192, Deallocate, a0, a1, d0
        END_NOTING
        BEGIN_FRUGAL
        FUNCTION  198, AllocMem, d0, d1
        FUNCTION  204, AllocAbs, d0, a1
        PROCEDURE 210, FreeMem, a1, d0
        FUNCTION  216, AvailMem, d1
        END_FRUGAL
        BEGIN_NOTING
        FUNCTION  222, AllocEntry, a0
        PROCEDURE 228, FreeEntry, a0
        END_NOTING
        PROCEDURE 234, Insert, a0, a1, a2
        PROCEDURE 240, AddHead, a0, a1
        PROCEDURE 246, AddTail, a0, a1
        PROCEDURE 252, Remove, a1
        FUNCTION  258, RemHead, a0
        FUNCTION  264, RemTail, a0
        PROCEDURE 270, Enqueue, a0, a1
        FUNCTION  276, FindName, a0, a1
        FUNCTION  282, AddTask, a1, a2, a3
        PROCEDURE 288, RemTask, a1
        FUNCTION  294, FindTask, a1
        FUNCTION  300, SetTaskPri, a1, d0
        FUNCTION  306, SetSignal, d0, d1
        MISSING   312, SetExcept
        FUNCTION  318, Wait, d0
        PROCEDURE 324, Signal, a1, d0
        FUNCTION  330, AllocSignal, d0
        PROCEDURE 336, FreeSignal, d0
        FUNCTION  342, AllocTrap, d0
        PROCEDURE 348, FreeTrap, d0
        PROCEDURE 354, AddPort, a1
        PROCEDURE 360, withdraw, a1             // RemPort
        PROCEDURE 366, PutMsg, a0, a1
        FUNCTION  372, GetMsg, a0
        PROCEDURE 378, ReplyMsg, a1
        FUNCTION  384, WaitPort, a0
        FUNCTION  390, FindPort, a1
        PROCEDURE 396, AddLibrary, a1
        PROCEDURE 402, expunge, a1              // RemLibrary
        FUNCTION  408, OldOpenLibrary, a1
        BEGIN_NOTING
        PROCEDURE 414, CloseLibrary, a1
        END_NOTING
        FUNCTION  420, SetFunction, a1, a0, d0
        ASSEMBLY  426, do_nothing               // SumLibrary: no checksums are kept
        PROCEDURE 432, AddDevice, a1
        PROCEDURE 438, expunge, a1              // RemDevice
        FUNCTION  444, OpenDevice, a0, d0, a1, d1
        BEGIN_FRUGAL
        PROCEDURE 450, CloseDevice, a1
        FUNCTION  456, DoIO, a1
        PROCEDURE 462, SendIO, a1
        FUNCTION  468, CheckIO, a1
        FUNCTION  474, WaitIO, a1
        END_FRUGAL
        FUNCTION  480, AbortIO, a1
        PROCEDURE 486, AddResource, a1
        PROCEDURE 492, withdraw, a1             // RemResource
        FUNCTION  498, OpenResource, a1
        PROCEDURE 504, RawIOInit
        FUNCTION  510, RawMayGetChar
        PROCEDURE 516, RawPutChar, d0
        FUNCTION  522, RawDoFmt, a0, a1, a2, a3
        ASSEMBLY  528, GetCC
        FUNCTION  534, TypeOfMem, a1
        MISSING   540, Procure Vacate
        FUNCTION  552, OpenLibrary, a1, d0
        PROCEDURE 558, InitSemaphore, a0
        PROCEDURE 564, ObtainSemaphore, a0
        PROCEDURE 570, ReleaseSemaphore, a0
        FUNCTION  576, AttemptSemaphore, a0
        MISSING   582, ObtainSemaphoreList ReleaseSemaphoreList
        FUNCTION  594, FindSemaphore, a1
        PROCEDURE 600, AddSemaphore, a1
        PROCEDURE 606, withdraw, a1             // RemSemaphore
        MISSING   612, SumKickData
        PROCEDURE 618, AddMemList, d0, d1, d2, a0, a1
        PROCEDURE 624, CopyMem, a0, a1, d0
        PROCEDURE 630, CopyMem, a0, a1, d0      // CopyMemQuick

// A 68000 has no cache to clear or control.
        LATER
        LATER_ENTRY 636, CacheClearU, do_nothing
        LATER_ENTRY 642, CacheClearE, do_nothing
        LATER_ENTRY 648, CacheControl, return_zero
        LATER_ENTRY 654, CreateIORequest
        GLUE_FUNCTION CreateIORequest, a0, d0
        LATER_ENTRY 660, DeleteIORequest
        GLUE_PROCEDURE FreeVec, a0
        LATER_ENTRY 666, CreateMsgPort
        GLUE_FUNCTION CreateMsgPort
        LATER_ENTRY 672, DeleteMsgPort
        GLUE_PROCEDURE DeleteMsgPort, a0
        MISSING   678, ObtainSemaphoreShared
        LATER_ENTRY 684, AllocVec
        GLUE_FUNCTION AllocVec, d0, d1
        LATER_ENTRY 690, FreeVec
        GLUE_PROCEDURE FreeVec, a1
        MISSING   696, CreatePool DeletePool AllocPooled FreePooled AttemptSemaphoreShared
        LATER_ENTRY 726, ColdReboot, ColdReboot
        MISSING   732, StackSwap
        MISSING   762, CachePreDMA CachePostDMA AddMemHandler RemMemHandler ObtainQuickVector
        END_LIBRARY
