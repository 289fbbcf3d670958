//! The flags that launchers pass to the original client: `-a ACCOUNT -v PASSWORD -h HOST[:PORT] [-p PORT] [-rodat on]`.
//!
//! They are read apart from the rest of the command line, so that no usage message can repeat the password.

use std::collections::BTreeMap;
use std::ffi::OsString;

const FLAGS: [&str; 6] = ["-a", "-v", "-h", "-p", "-rodat", "-glsticketdirect"];

pub struct Launch {
    /// The same request as a `play` command line.
    pub arguments: Vec<OsString>,
    pub password: String,
}

/// `None` if the arguments, which lack the program's name, are not a launcher's. `-h` alone still asks for help.
pub fn read(arguments: &[OsString]) -> Option<Result<Launch, &'static str>> {
    let flag = |word: &OsString| FLAGS.into_iter().find(|flag| word.eq_ignore_ascii_case(flag));
    arguments.first().and_then(flag).filter(|_| arguments.len() > 1)?;

    // Launchers quote nothing, so a value runs to the next flag. Options of our own may follow them all.
    let (mut values, mut rest) = (BTreeMap::new(), arguments);
    while let [first, after @ ..] = rest
        && let Some(name) = flag(first)
    {
        let ends_value = |word: &&OsString| flag(word).is_some() || word.to_string_lossy().starts_with("--");
        let length = after.len().min(1 + after.iter().skip(1).take_while(|word| !ends_value(word)).count());
        let words: Vec<_> = after[..length].iter().map(|word| word.to_string_lossy()).collect();
        values.insert(name, words.join(" "));
        rest = &after[length..];
    }
    values.retain(|_, value| !value.is_empty());
    Some(launch(&values, rest))
}

fn launch(values: &BTreeMap<&str, String>, own_options: &[OsString]) -> Result<Launch, &'static str> {
    let account = values.get("-a").ok_or("the launcher gave no account; it needs -a ACCOUNT")?;
    let host = values.get("-h").ok_or("the launcher gave no server; it needs -h HOST:PORT")?;
    let password = values.get("-v").or(values.get("-glsticketdirect")).ok_or(if account.contains(':') {
        "the launcher gave a login for a GDLE server, and acdream plays only on ACE; choose an ACE server"
    } else {
        "the launcher gave no password; it needs -v PASSWORD"
    })?;
    let port = values.get("-p").map(|port| port.trim().parse::<u16>()).transpose();
    let server = match port.map_err(|_| "-p takes the server's port; the password goes after -v")? {
        Some(port) => format!("{}:{port}", host.split(':').next().unwrap_or_default()),
        None => host.clone(),
    };
    let play = ["acdream".into(), "play".into(), format!("--server={server}"), format!("--account={account}")];
    let arguments = play.map(OsString::from).into_iter().chain(own_options.iter().cloned()).collect();
    Ok(Launch { arguments, password: password.clone() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn launched(line: &str) -> Option<Result<(String, String), &'static str>> {
        let launch = read(&line.split(' ').map(OsString::from).collect::<Vec<_>>())?;
        Some(launch.map(|it| (it.arguments[2..].join(" ".as_ref()).into_string().unwrap(), it.password)))
    }

    #[test]
    fn each_launchers_form_is_read() {
        let table = [
            ("-a ash -v pw -h here:9050 -rodat on", "--server=here:9050 --account=ash", "pw"),
            ("-h here -p 9050 -a ash -v pw -rodat off --headless", "--server=here:9050 --account=ash --headless", "pw"),
            ("-A old ash -V -p two -H here", "--server=here --account=old ash", "-p two"),
            ("-h here -a ash -glsticketdirect --pw", "--server=here --account=ash", "--pw"),
        ];
        for (line, arguments, password) in table {
            assert_eq!(launched(line), Some(Ok((arguments.into(), password.into()))));
        }
    }

    #[test]
    fn other_command_lines_are_left_alone_and_gdle_is_explained() {
        assert_eq!([launched("-h"), launched("play -h"), launched("--version")], [None, None, None]);
        assert!(launched("-h here -p 9050 -a ash:pw -rodat on").unwrap().unwrap_err().contains("GDLE"));
        assert!(launched("-h here -a ash -v").unwrap().unwrap_err().contains("no password"));
        assert!(launched("-h here -p secret -a ash -v pw").unwrap().unwrap_err().contains("port"));
    }
}
