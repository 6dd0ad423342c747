; Goes in front of each program here. Culprit is the instruction that a finding must name.

	include	"effect.i"

_LVOAllocMem	= -198
_LVOFreeMem	= -210
MEMF_CHIP	= 2
MEMF_CLEAR	= $10000
DSKSTEP		= 0
MILLISECOND	= 710			; in turns of PAUSE

TAKE_OVER	macro
	move.w	#$7fff,intena(a6)
	move.w	#$7fff,intreq(a6)
	move.w	#$7fff,dmacon(a6)
	endm

; With the vertical blank's interrupt off.
NEXT_FRAME	macro
	move.w	#INTF_VERTB,intreq(a6)
.wait\@	btst	#INTB_VERTB,intreqr+1(a6)
	beq.s	.wait\@
	endm

PAUSE	macro				; turns
	move.w	#\1,d7
.turn\@	dbf	d7,.turn\@
	endm

AWAIT_LINE	macro			; below 256
.line\@	cmp.b	\1,vhposr(a6)
	bne.s	.line\@
	endm

START_COPPER	macro			; list,other DMA
	move.l	#\1,cop1lc(a6)
	move.w	d0,copjmp1(a6)
	move.w	#DMAF_SETCLR|DMAF_MASTER|DMAF_COPPER|\2,dmacon(a6)
	endm

; All but the size of a blit that clears.
PREPARE_CLEAR	macro			; address
	move.w	#DMAF_SETCLR|DMAF_MASTER|DMAF_BLITTER,dmacon(a6)
	move.l	#DEST<<16,bltcon0(a6)
	move.w	#0,bltdmod(a6)
	move.l	\1,bltdpt(a6)
	endm

SELECT_DRIVE	macro			; DF0, with its motor on, to step inwards
	move.b	#$7d,CIAB+ciaprb
	move.b	#$75,CIAB+ciaprb
	endm

	section	code

Start::	bra.w	Begin
	dc.b	"PART"			; on a trackmo disk, Main is the precalc
	dc.l	Main,Done

Begin:	lea	CUSTOM,a6
	bra	Main

Done:	LOG	"done"
Rest:	bra	Rest
