// The function tables of the small libraries.
#include "rom/glue.inc"

        LIBRARY intuition, "intuition.library"
        STANDARD_ENTRIES
        MISSING    30, OpenIntuition Intuition AddGadget ClearDMRequest ClearMenuStrip
        ASSEMBLY   60, do_nothing               // ClearPointer: there is no pointer
        FUNCTION   66, CloseScreen, a0
        PROCEDURE  72, CloseWindow, a0
        ASSEMBLY   78, return_true              // CloseWorkBench: it has no memory to give up
        PROCEDURE  84, CurrentTime, a0, a1
        FUNCTION   90, DisplayAlert, a0
        ASSEMBLY   96, do_nothing               // DisplayBeep
        MISSING   102, DoubleClick
        PROCEDURE 108, DrawBorder, a0, a1, d0, d1
        PROCEDURE 114, DrawImage, a0, a1, d0, d1
        MISSING   120, EndRequest
        FUNCTION  126, GetPrefs, a0, d0         // GetDefPrefs
        FUNCTION  132, GetPrefs, a0, d0
        MISSING   138, InitRequester ItemAddress
        PROCEDURE 150, ModifyIDCMP, a0, d0
        MISSING   156, ModifyProp MoveScreen MoveWindow OffGadget OffMenu OnGadget OnMenu
        FUNCTION  198, OpenScreen, a0
        FUNCTION  204, OpenWindow, a0
        FUNCTION  210, OpenWorkBench
        PROCEDURE 216, PrintIText, a0, a1, d0, d1
        MISSING   222, RefreshGadgets RemoveGadget ReportMouse Request
        PROCEDURE 246, ScreenToBack, a0
        PROCEDURE 252, ScreenToFront, a0
        MISSING   258, SetDMRequest SetMenuStrip
        ASSEMBLY  270, do_nothing               // SetPointer
        ASSEMBLY  276, do_nothing               // SetWindowTitles: no title is drawn
        ASSEMBLY  282, do_nothing               // ShowTitle
        MISSING   288, SizeWindow
        FUNCTION  294, ViewAddress
        FUNCTION  300, ViewPortAddress, a0
        ASSEMBLY  306, do_nothing               // WindowToBack: windows do not overlap
        ASSEMBLY  312, do_nothing               // WindowToFront
        MISSING   318, WindowLimits
        ASSEMBLY  324, do_nothing               // SetPrefs
        MISSING   330, IntuiTextLength
        ASSEMBLY  336, return_zero              // WBenchToBack
        ASSEMBLY  342, return_zero              // WBenchToFront
        FUNCTION  348, AutoRequest, a1
        MISSING   354, BeginRefresh BuildSysRequest EndRefresh FreeSysRequest
        ASSEMBLY  378, do_nothing               // MakeScreen: RethinkDisplay does it all
        PROCEDURE 384, RethinkDisplay           // RemakeDisplay
        PROCEDURE 390, RethinkDisplay
        FUNCTION  396, AllocRemember, a0, d0, d1
        MISSING   402, AlohaWorkbench
        PROCEDURE 408, FreeRemember, a0, d0
        ASSEMBLY  414, return_zero              // LockIBase: no other task changes it
        ASSEMBLY  420, do_nothing               // UnlockIBase
        MISSING   426, GetScreenData RefreshGList AddGList RemoveGList
        PROCEDURE 450, ActivateWindow, a0
        MISSING   456, RefreshWindowFrame ActivateGadget NewModifyProp

        LATER
        MISSING   510, LockPubScreen UnlockPubScreen
        MISSING   588, EasyRequestArgs BuildEasyRequestArgs SysReqHandler OpenWindowTagList
        MISSING   612, OpenScreenTagList
        MISSING   828, HelpControl
        END_LIBRARY

return_true:
        moveq   #1,d0
        rts

        GLOBAL  intuition_input_handler
        CALL_C  intuition_hear, a0
        rts

        LIBRARY mathffp, "mathffp.library"
        STANDARD_ENTRIES
        FUNCTION   30, SPFix, d0
        RESULTS   flags_by_low_byte
        FUNCTION   36, SPFlt, d0
        RESULTS   flags_by_negative
        FUNCTION   42, SPCmp, d1, d0
        RESULTS   flags_by_low_byte
        FUNCTION   48, SPTst, d1
        FUNCTION   54, SPAbs, d0
        FUNCTION   60, SPNeg, d0
        FUNCTION   66, SPAdd, d0, d1
        FUNCTION   72, SPSub, d0, d1
        FUNCTION   78, SPMul, d0, d1
        FUNCTION   84, SPDiv, d0, d1
        FUNCTION   90, SPFloor, d0
        FUNCTION   96, SPCeil, d0
        END_LIBRARY

        LIBRARY mathtrans, "mathtrans.library"
        STANDARD_ENTRIES
        RESULTS   flags_by_low_byte
        FUNCTION   30, SPAtan, d0
        FUNCTION   36, SPSin, d0
        FUNCTION   42, SPCos, d0
        FUNCTION   48, SPTan, d0
        FUNCTION   54, SPSincos, d0, d1
        MISSING    60, SPSinh SPCosh SPTanh SPExp SPLog SPPow
        FUNCTION   96, SPSqrt, d0
        MISSING   102, SPTieee SPFieee SPAsin SPAcos SPLog10
        END_LIBRARY

        LIBRARY layers, "layers.library"
        STANDARD_ENTRIES
        MISSING    30, InitLayers CreateUpfrontLayer CreateBehindLayer UpfrontLayer BehindLayer
        MISSING    60, MoveLayer SizeLayer ScrollLayer BeginUpdate EndUpdate DeleteLayer LockLayer
        MISSING   102, UnlockLayer LockLayers UnlockLayers LockLayerInfo SwapBitsRastPortClipRect
        MISSING   132, WhichLayer UnlockLayerInfo NewLayerInfo DisposeLayerInfo FattenLayerInfo
        MISSING   162, ThinLayerInfo MoveLayerInFrontOf InstallClipRegion
        END_LIBRARY

        LIBRARY expansion, "expansion.library"
        STANDARD_ENTRIES
        MISSING    30, AddConfigDev AddBootNode AllocBoardMem AllocConfigDev AllocExpansionMem
        MISSING    60, ConfigBoard ConfigChain
        ASSEMBLY   72, return_zero              // FindConfigDev: no board is configured
        MISSING   150, AddDosNode
        END_LIBRARY
