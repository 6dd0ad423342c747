; What every effect includes. effects/README.md is the manual.
;
; All library routines keep every register that they do not return a result in. Those that touch
; the hardware expect CUSTOM in a6.

	include	"hardware.i"

; ---- Talking to the emulator. A real Amiga has nothing at these addresses.

PRINTF_ARGUMENT	= $bfff00
PRINTF_FORMAT	= $bfff04

; LOG "format"[,long...] prints a line, with up to three %ld or %lx. It changes only the flags.
LOG	macro
	ifnb	\2
	move.l	\2,PRINTF_ARGUMENT
	endc
	ifnb	\3
	move.l	\3,PRINTF_ARGUMENT
	endc
	ifnb	\4
	move.l	\4,PRINTF_ARGUMENT
	endc
	move.l	#.text\@,PRINTF_FORMAT
	bra.w	.after\@
.text\@	dc.b	"\1",10,0
	even
.after\@
	endm

; Marks a finished picture, for an effect that does not use Picture_Show.
PICTURE_DONE	macro
	move.l	#Picture_Mark,PRINTF_FORMAT
	endm

; ---- The blitter

BLIT_WAIT	macro
	tst.w	dmaconr(a6)		; the first Agnus sets the busy bit late
.busy\@	btst	#6,dmaconr(a6)
	bne.s	.busy\@
	endm

; One blit of a list for Blit_Start, in the order of the registers. A word of 0 ends the list.
	rsreset
job_rows	rs.w	1		; may be over 1,024
job_words	rs.w	1		; 1 to 64
job_con0	rs.w	1
job_con1	rs.w	1
job_afwm	rs.w	1
job_alwm	rs.w	1
job_cpt		rs.l	1
job_bpt		rs.l	1
job_apt		rs.l	1
job_dpt		rs.l	1
job_cmod	rs.w	1
job_bmod	rs.w	1
job_amod	rs.w	1
job_dmod	rs.w	1
job_cdat	rs.w	1
job_bdat	rs.w	1
job_adat	rs.w	1
JOB_SIZE	rs.b	0

C2P_JOBS_SIZE	= 8*JOB_SIZE+2		; room for any C2p_Plan list

; ---- Copper lists

SCREEN_LEFT	= $81			; the corner of a 320 x 256 screen
SCREEN_TOP	= $2c

COP_MOVE	macro			; register,value
	dc.w	\1,\2
	endm

COP_WAIT	macro			; line[,colour clock]
	ifb	\2
	dc.w	((\1)&$ff)<<8|$07,$fffe
	else
	dc.w	((\1)&$ff)<<8|(\2)|1,$fffe
	endc
	endm

COP_SCREEN_OVER	macro			; for Picture_WaitEarly
	dc.w	intreq,INTF_SETCLR|INTF_COPER
	endm

COP_END	macro
	dc.w	$ffff,$fffe
	endm

COP_POINTERS	macro			; first register,count: Copper_SetPointers fills them in
.offset\@	set	0
	rept	2*(\2)
	dc.w	\1+.offset\@,0
.offset\@	set	.offset\@+2
	endr
	endm

COP_WINDOW	macro			; width,height: centred and lores; the width a multiple of 32
.left\@	= SCREEN_LEFT+(320-(\1))/2
.top\@	= SCREEN_TOP+(256-(\2))/2
	dc.w	diwstrt,.top\@<<8|.left\@
	dc.w	diwstop,((.top\@+(\2))&$ff)<<8|((.left\@+(\1))&$ff)
	dc.w	ddfstrt,(.left\@-17)/2
	dc.w	ddfstop,(.left\@-17)/2+(\1)/2-8
	endm

; A double buffer for Screen_Flip: two copper lists, each with the planes that it shows.
	rsreset
screen_copper	rs.l	1		; the hidden pair
screen_planes	rs.l	1
screen_shown	rs.l	2
SCREEN_SIZE	rs.b	0

; ---- Chunky screens

HAM7_BPLCON0	= 7*BPLCON0_PLANE|BPLCON0_HAM|BPLCON0_COLOR
HAM7_BPL5DAT	= $7777			; with BPL6DAT: modify red, green, blue, blue
HAM7_BPL6DAT	= $cccc

CHUNKY_HAM7	= 0			; a word for each sample of 4 pixels: see Ham7_Scramble
CHUNKY_2X2	= 1			; a byte for two samples of 2 pixels, in the order AB EF CD GH
CHUNKY_2X2_LINEAR = 2			; the same in the order AB CD EF GH; a third more blitting

CHUNKY_PANS	= 1			; the last column (two at 2x2) and row are kept for Chunky_Pan

	rsreset
chunky_mode	rs.w	1
chunky_row_bytes rs.w	1		; of one plane
chunky_rows	rs.w	1
chunky_repeat	rs.w	1		; lines for each row
chunky_pans	rs.w	1
chunky_scratch	rs.l	1
chunky_row_lists rs.l	1		; copper lists that repeat lines, one for each vertical pan
chunky_row_list_size rs.w 1
chunky_next	rs.l	1		; the page to draw in
chunky_other	rs.l	1
CHUNKY_SIZE	rs.b	0

	rsreset
page_copper	rs.b	96
page_jobs	rs.b	C2P_JOBS_SIZE
page_samples	rs.b	0		; and then the four planes

; CHUNKY_SCREEN mode,columns,rows,lines for each row[,CHUNKY_PANS] declares the effect's chunky
; screen and its memory. It is centred, 32 to 320 pixels wide in steps of 32, and 256 lines at most.
CHUNKY_SCREEN	macro
	if	(\1)==CHUNKY_HAM7
.row\@	= (\2)/2
.samples\@ = (\2)*(\3)*2
	else
.row\@	= (\2)/4
.samples\@ = (\2)*(\3)/2
	endc
	if	(.row\@&3)||(.row\@>40)||((\3)*(\4)>256)
	fail	"a chunky screen is a multiple of 32 pixels wide, and at most 320 x 256"
	endc
.pans\@	= \5+0
.list\@	= 24*(\3)+12
	section	bss_c
.first\@	ds.b	page_samples+.samples\@+4*.row\@*(\3)
.second\@	ds.b	page_samples+.samples\@+4*.row\@*(\3)
.scratch\@	ds.b	2*.row\@*(\3)
.lists\@	ds.b	.list\@*(1+.pans\@*((\4)-1))
	section	data
Chunky_Screen::
	dc.w	\1,.row\@,\3,\4,.pans\@
	dc.l	.scratch\@,.lists\@
	dc.w	.list\@
	dc.l	.first\@,.second\@
	section	code
	endm

; ---- Opcodes, for code that writes code

LEA_A0		= $41e8			; lea d16(a0),a0
RETURN		= $4e75

; ---- Trigonometry

SINE_STEPS	= 1024			; a whole turn
SINE_SHIFT	= 14
SINE_ONE	= 1<<SINE_SHIFT

; WAVE time,speed,phase,amplitude: d0 = a sine of the time, which is a word. Changes d1.
WAVE	macro
	moveq	#\2,d0
	mulu	\1,d0
	ifne	\3
	add.w	#\3,d0
	endc
	move.w	#\4,d1
	bsr	Trig_Wave
	endm
