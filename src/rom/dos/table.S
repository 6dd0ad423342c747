// dos.library's function table.
#include "rom/glue.inc"

        LIBRARY dos, "dos.library"
        RESULTS copy_to_d1
        STANDARD_ENTRIES
        BEGIN_NOTING
        FUNCTION   30, Open, d1, d2
        FUNCTION   36, Close, d1
        FUNCTION   42, Read, d1, d2, d3
        FUNCTION   48, Write, d1, d2, d3
        FUNCTION   54, Input
        FUNCTION   60, Output
        FUNCTION   66, Seek, d1, d2, d3
        FUNCTION   72, DeleteFile, d1
        FUNCTION   78, Rename, d1, d2
        FUNCTION   84, Lock, d1, d2
        PROCEDURE  90, UnLock, d1
        FUNCTION   96, DupLock, d1
        FUNCTION  102, Examine, d1, d2
        FUNCTION  108, ExNext, d1, d2
        FUNCTION  114, Info, d1, d2
        FUNCTION  120, CreateDir, d1
        FUNCTION  126, CurrentDir, d1
        FUNCTION  132, IoErr
        FUNCTION  138, CreateProc, d1, d2, d3, d4
        PROCEDURE 144, Exit, d1
        FUNCTION  150, LoadSeg, d1, d2, d3
        FUNCTION  156, UnLoadSeg, d1
        FUNCTION  174, DeviceProc, d1
        FUNCTION  180, SetComment, d1, d2
        FUNCTION  186, SetProtection, d1, d2
        FUNCTION  192, DateStamp, d1
        PROCEDURE 198, Delay, d1
        FUNCTION  204, WaitForChar, d1, d2
        FUNCTION  210, ParentDir, d1
        FUNCTION  216, IsInteractive, d1
        FUNCTION  222, Execute, d1, d2, d3

        LATER
        MISSING   228, AllocDosObject FreeDosObject DoPkt SendPkt WaitPkt ReplyPkt AbortPkt
        MISSING   270, LockRecord LockRecords UnLockRecord UnLockRecords SelectInput SelectOutput
        MISSING   306, FGetC FPutC UnGetC FRead FWrite FGets FPuts VFWritef VFPrintf Flush SetVBuf
        MISSING   372, DupLockFromFH OpenFromLock ParentOfFH ExamineFH SetFileDate NameFromLock
        MISSING   408, NameFromFH SplitName SameLock SetMode ExAll ReadLink MakeLink ChangeMode
        MISSING   456, SetFileSize SetIoErr Fault PrintFault ErrorReport
        MISSING   492, Cli CreateNewProc RunCommand GetConsoleTask SetConsoleTask GetFileSysTask
        MISSING   528, SetFileSysTask GetArgStr SetArgStr FindCliProc MaxCli SetCurrentDirName
        MISSING   564, GetCurrentDirName SetProgramName GetProgramName SetPrompt GetPrompt
        MISSING   594, SetProgramDir GetProgramDir SystemTagList AssignLock
        MISSING   798, ReadArgs FindArg ReadItem StrToLong MatchFirst MatchNext MatchEnd
        MISSING   858, FreeArgs
        MISSING   870, FilePart PathPart AddPart
        MISSING   900, SetVar GetVar DeleteVar FindVar
        MISSING   942, WriteChars PutStr VPrintf
        MISSING   996, SetOwner
        END_LIBRARY

// Programs written in BCPL call the system through A5.
        GLOBAL  bcpl_call
        jsr     missing_call
        .long   library_name
        .word   0
        .asciz  "BCPL interface"
        .even
