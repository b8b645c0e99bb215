from sayn.logging import FancyLogger

from newsdesk.screen import StatusLine

FancyLogger.spinner = StatusLine()
