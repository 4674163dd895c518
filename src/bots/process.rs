//! A child process that is spoken to in lines, and that can neither block its parent nor outlive it.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{ChildStdout, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// In bytes. A longer line is cut there.
const LONGEST_LINE: u64 = 1 << 20;
/// How long a process gets to end by itself, once its input is closed.
const FAREWELL: Duration = Duration::from_millis(500);

pub struct Process {
    child: Box<dyn ChildWrapper>,
    /// `None` once its input is closed.
    input: Option<Sender<String>>,
    output: Receiver<String>,
}

impl Process {
    /// Runs `command` in the system's shell. What it writes to its standard error goes to ours.
    pub fn start(command: &str) -> io::Result<Self> {
        let mut shell = in_shell(command);
        shell.command_mut().stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = shell.spawn()?;
        let (mut stdin, stdout) = child.stdin().take().zip(child.stdout().take()).expect("both are piped");
        let ((input, to_write), (read, output)) = (mpsc::channel::<String>(), mpsc::sync_channel(1));
        let process = Self { child, input: Some(input), output };
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || read_lines(stdout, &read))?;
        Ok(process)
    }

    /// Never waits. A process that has gone shows itself when it is next read.
    pub fn write_line(&self, line: String) {
        let _ = self.input.as_ref().map(|input| input.send(line + "\n"));
    }

    pub fn read_line(&self, patience: Duration) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(patience)
    }

    /// Closes its input, and kills it and all that it started. Returns its status if it had ended by itself.
    pub fn stop(&mut self) -> Option<ExitStatus> {
        self.input.take()?;
        let (began, mut status) = (Instant::now(), None);
        while status.is_none() && began.elapsed() < FAREWELL {
            thread::sleep(Duration::from_millis(2));
            status = self.child.try_wait().ok().flatten();
        }
        // It fails only if there is nothing left to kill.
        let _ = self.child.kill();
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Blank lines are passed over.
fn read_lines(stdout: ChildStdout, lines: &SyncSender<String>) {
    let (mut reader, mut bytes) = (BufReader::new(stdout), Vec::new());
    while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0) {
        let line = String::from_utf8_lossy(&bytes).trim().to_owned();
        if !line.is_empty() && lines.send(line).is_err() {
            return;
        }
        bytes.clear();
    }
}

#[cfg(unix)]
fn in_shell(command: &str) -> CommandWrap {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]);
    let mut shell = CommandWrap::from(shell);
    shell.wrap(process_wrap::std::ProcessGroup::leader());
    shell
}

#[cfg(windows)]
fn in_shell(command: &str) -> CommandWrap {
    use std::os::windows::process::CommandExt;

    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{command}\""));
    let mut shell = CommandWrap::from(shell);
    shell.wrap(process_wrap::std::JobObject);
    shell
}
