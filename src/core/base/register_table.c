#include "core/base/register_table.h"

// clang-format off
#define FIELDS(list, ...) static const RegisterField list[] = {__VA_ARGS__, {NULL, 0, 0}}
#define BIT(name, n)      {#name, n, n}

FIELDS(dmacon, BIT(SET, 15), BIT(BBUSY, 14), BIT(BZERO, 13), BIT(BLTPRI, 10), BIT(DMAEN, 9),
       BIT(BPLEN, 8), BIT(COPEN, 7), BIT(BLTEN, 6), BIT(SPREN, 5), BIT(DSKEN, 4), BIT(AUD3EN, 3),
       BIT(AUD2EN, 2), BIT(AUD1EN, 1), BIT(AUD0EN, 0));
FIELDS(interrupts, BIT(SET, 15), BIT(INTEN, 14), BIT(EXTER, 13), BIT(DSKSYN, 12), BIT(RBF, 11),
       BIT(AUD3, 10), BIT(AUD2, 9), BIT(AUD1, 8), BIT(AUD0, 7), BIT(BLIT, 6), BIT(VERTB, 5),
       BIT(COPER, 4), BIT(PORTS, 3), BIT(SOFT, 2), BIT(DSKBLK, 1), BIT(TBE, 0));
FIELDS(adkcon, BIT(SET, 15), {"PRECOMP", 14, 13}, BIT(MFMPREC, 12), BIT(UARTBRK, 11),
       BIT(WORDSYNC, 10), BIT(MSBSYNC, 9), BIT(FAST, 8), {"ATPER", 7, 4}, {"ATVOL", 3, 0});
FIELDS(vposr, BIT(LOF, 15), {"ID", 14, 8}, BIT(LOL, 7), BIT(V8, 0));
FIELDS(position, {"V", 15, 8}, {"H", 7, 0});
FIELDS(dsklen, BIT(DMAEN, 15), BIT(WRITE, 14), {"LENGTH", 13, 0});
FIELDS(copcon, BIT(CDANG, 1));
FIELDS(bltcon0, {"ASH", 15, 12}, BIT(USEA, 11), BIT(USEB, 10), BIT(USEC, 9), BIT(USED, 8),
       {"LF", 7, 0});
FIELDS(bltcon1, {"BSH", 15, 12}, BIT(SIGN, 6), BIT(EFE, 4), BIT(IFE, 3), BIT(FCI, 2), BIT(DESC, 1),
       BIT(LINE, 0));
FIELDS(bltsize, {"H", 15, 6}, {"W", 5, 0});
FIELDS(clxcon, {"ENSP", 15, 12}, {"ENBP", 11, 6}, {"MVBP", 5, 0});
FIELDS(bplcon0, BIT(HIRES, 15), {"BPU", 14, 12}, BIT(HOMOD, 11), BIT(DBLPF, 10), BIT(COLOR, 9),
       BIT(GAUD, 8), BIT(LPEN, 3), BIT(LACE, 2), BIT(ERSY, 1));
FIELDS(bplcon1, {"PF2H", 7, 4}, {"PF1H", 3, 0});
FIELDS(bplcon2, BIT(PF2PRI, 6), {"PF2P", 5, 3}, {"PF1P", 2, 0});
FIELDS(sprpos, {"SV", 15, 8}, {"SH", 7, 0});
FIELDS(sprctl, {"EV", 15, 8}, BIT(ATT, 7), BIT(SV8, 2), BIT(EV8, 1), BIT(SH0, 0));
FIELDS(beamcon0, BIT(LOLDIS, 11), BIT(PAL, 5));
FIELDS(diwhigh, {"VSTOP", 10, 8}, {"VSTART", 2, 0});
FIELDS(color, {"R", 11, 8}, {"G", 7, 4}, {"B", 3, 0});

enum {
    READ = REGISTER_READABLE, AGNUS = REGISTER_IN_AGNUS, DENISE = REGISTER_IN_DENISE,
    PAULA = REGISTER_IN_PAULA, SHIFTERS = REGISTER_IN_SHIFTERS | REGISTER_IN_DENISE,
    BIG_AGNUS = REGISTER_BIG_AGNUS | REGISTER_IN_AGNUS,
};

#define AT(address, ...)  [(address) / 2] = {__VA_ARGS__}
#define ROW(reg, ...)     AT(reg, #reg, __VA_ARGS__)
#define POINTER(address, name, delay) \
    AT(address, name "H", AGNUS, delay, 0, NULL), AT((address) + 2, name "L", AGNUS, delay, 0, NULL)
#define AUDIO(n) \
    POINTER(AUD0LCH + 16 * (n), "AUD" #n "LC", 0), \
    AT(AUD0LEN + 16 * (n), "AUD" #n "LEN", PAULA, 0, 0, NULL), \
    AT(AUD0PER + 16 * (n), "AUD" #n "PER", PAULA, 0, 0, NULL), \
    AT(AUD0VOL + 16 * (n), "AUD" #n "VOL", PAULA, 0, 0, NULL), \
    AT(AUD0DAT + 16 * (n), "AUD" #n "DAT", PAULA, 0, 0, NULL)
#define PLANE(n) \
    POINTER(BPL1PTH + 4 * ((n) - 1), "BPL" #n "PT", 2), \
    AT(BPL1DAT + 2 * ((n) - 1), "BPL" #n "DAT", SHIFTERS, 0, 0, NULL)
#define SPRITE(n) \
    POINTER(SPR0PTH + 4 * (n), "SPR" #n "PT", 2), \
    AT(SPR0POS + 8 * (n), "SPR" #n "POS", AGNUS | DENISE, 2, 6, sprpos), \
    AT(SPR0CTL + 8 * (n), "SPR" #n "CTL", AGNUS | DENISE, 2, 6, sprctl), \
    AT(SPR0DATA + 8 * (n), "SPR" #n "DATA", DENISE, 0, 4, NULL), \
    AT(SPR0DATB + 8 * (n), "SPR" #n "DATB", DENISE, 0, 4, NULL)
#define COLOR(tens, ones) \
    AT(COLOR00 + 20 * (tens) + 2 * (ones), "COLOR" #tens #ones, DENISE, 0, 0, color)
#define TEN_COLORS(t) \
    COLOR(t, 0), COLOR(t, 1), COLOR(t, 2), COLOR(t, 3), COLOR(t, 4), \
    COLOR(t, 5), COLOR(t, 6), COLOR(t, 7), COLOR(t, 8), COLOR(t, 9)

const RegisterInfo register_table[REGISTER_COUNT] = {
    ROW(BLTDDAT,  0,                0, 0, NULL),
    ROW(DMACONR,  READ,             0, 0, dmacon),
    ROW(VPOSR,    READ,             0, 0, vposr),
    ROW(VHPOSR,   READ,             0, 0, position),
    ROW(DSKDATR,  READ,             0, 0, NULL),
    ROW(JOY0DAT,  READ,             0, 0, position),
    ROW(JOY1DAT,  READ,             0, 0, position),
    ROW(CLXDAT,   READ,             0, 0, NULL),
    ROW(ADKCONR,  READ,             0, 0, adkcon),
    ROW(POT0DAT,  READ,             0, 0, position),
    ROW(POT1DAT,  READ,             0, 0, position),
    ROW(POTGOR,   READ,             0, 0, NULL),
    ROW(SERDATR,  READ,             0, 0, NULL),
    ROW(DSKBYTR,  READ,             0, 0, NULL),
    ROW(INTENAR,  READ,             0, 0, interrupts),
    ROW(INTREQR,  READ,             0, 0, interrupts),
    POINTER(DSKPTH, "DSKPT", 2),
    ROW(DSKLEN,   PAULA,            0, 0, dsklen),
    ROW(DSKDAT,   PAULA,            0, 0, NULL),
    ROW(REFPTR,   0,                0, 0, NULL),
    ROW(VPOSW,    AGNUS,            1, 0, vposr),
    ROW(VHPOSW,   AGNUS,            1, 0, position),
    ROW(COPCON,   AGNUS,            0, 0, copcon),
    ROW(SERDAT,   PAULA,            0, 0, NULL),
    ROW(SERPER,   PAULA,            0, 0, NULL),
    ROW(POTGO,    PAULA,            0, 0, NULL),
    ROW(JOYTEST,  0,                0, 0, position),
    ROW(BLTCON0,  AGNUS,            2, 0, bltcon0),
    ROW(BLTCON1,  AGNUS,            2, 0, bltcon1),
    ROW(BLTAFWM,  AGNUS,            0, 0, NULL),
    ROW(BLTALWM,  AGNUS,            0, 0, NULL),
    POINTER(BLTCPTH, "BLTCPT", 0),
    POINTER(BLTBPTH, "BLTBPT", 0),
    POINTER(BLTAPTH, "BLTAPT", 0),
    POINTER(BLTDPTH, "BLTDPT", 0),
    ROW(BLTSIZE,  AGNUS,            2, 0, bltsize),
    ROW(BLTCON0L, BIG_AGNUS,        2, 0, NULL),
    ROW(BLTSIZV,  BIG_AGNUS,        2, 0, NULL),
    ROW(BLTSIZH,  BIG_AGNUS,        2, 0, NULL),
    ROW(BLTCMOD,  AGNUS,            0, 0, NULL),
    ROW(BLTBMOD,  AGNUS,            0, 0, NULL),
    ROW(BLTAMOD,  AGNUS,            0, 0, NULL),
    ROW(BLTDMOD,  AGNUS,            0, 0, NULL),
    ROW(BLTCDAT,  AGNUS,            0, 0, NULL),
    ROW(BLTBDAT,  AGNUS,            0, 0, NULL),
    ROW(BLTADAT,  AGNUS,            0, 0, NULL),
    ROW(DSKSYNC,  PAULA,            0, 0, NULL),
    POINTER(COP1LCH, "COP1LC", 0),
    POINTER(COP2LCH, "COP2LC", 0),
    ROW(COPJMP1,  AGNUS,            0, 0, NULL),
    ROW(COPJMP2,  AGNUS,            0, 0, NULL),
    ROW(COPINS,   0,                0, 0, NULL),
    ROW(DIWSTRT,  AGNUS | DENISE,   4, 4, position),
    ROW(DIWSTOP,  AGNUS | DENISE,   4, 4, position),
    ROW(DDFSTRT,  AGNUS,            4, 0, NULL),
    ROW(DDFSTOP,  AGNUS,            5, 0, NULL),
    ROW(DMACON,   AGNUS,            2, 0, dmacon),
    ROW(CLXCON,   DENISE,           0, 8, clxcon),
    ROW(INTENA,   PAULA,            0, 0, interrupts),
    ROW(INTREQ,   PAULA,            0, 0, interrupts),
    ROW(ADKCON,   PAULA,            0, 0, adkcon),
    AUDIO(0), AUDIO(1), AUDIO(2), AUDIO(3),
    PLANE(1), PLANE(2), PLANE(3), PLANE(4), PLANE(5), PLANE(6),
    ROW(BPLCON0,  AGNUS | SHIFTERS, 4, 0, bplcon0),
    ROW(BPLCON1,  SHIFTERS,         0, 0, bplcon1),
    ROW(BPLCON2,  DENISE,           0, 8, bplcon2),
    ROW(BPL1MOD,  AGNUS,            2, 0, NULL),
    ROW(BPL2MOD,  AGNUS,            2, 0, NULL),
    SPRITE(0), SPRITE(1), SPRITE(2), SPRITE(3), SPRITE(4), SPRITE(5), SPRITE(6), SPRITE(7),
    TEN_COLORS(0), TEN_COLORS(1), TEN_COLORS(2), COLOR(3, 0), COLOR(3, 1),
    ROW(BEAMCON0, BIG_AGNUS,        0, 0, beamcon0),
    ROW(DIWHIGH,  BIG_AGNUS,        4, 0, diwhigh),
    ROW(NO_OP,    0,                0, 0, NULL),
};
// clang-format on
